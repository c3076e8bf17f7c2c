import { readFileSync } from 'node:fs';
import { typeInfo } from '../../src/document/part-info.ts';
import { createProgram } from '../../src/node/program.ts';
import { DEFINITIONS } from '../../src/parts/catalog.ts';

// What users rely on, as lines: a later version may add lines, and must keep these.

export function commandSurface() {
  return createProgram().commands.flatMap((command) => [
    `${command.name()} ${command.usage()}`,
    ...command.options.map(({ long, required, argChoices = [] }) =>
      [command.name(), long, ...(required ? ['VALUE'] : []), ...argChoices].join(' '),
    ),
  ]);
}

export function typeSurface() {
  const text = ['index', 'library']
    .map((name) => readFileSync(`src/node/types/${name}.d.ts`, 'utf8'))
    .join('\n');
  return text
    .replace(/\/\*\*[^]*?\*\/|\/\/.*/g, '')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /\w/.test(line));
}

export function partSurface() {
  return [...DEFINITIONS.values()].flatMap(({ type, settings }) => {
    const pins = type === 'subcircuit' ? [] : [...typeInfo({ id: 'it', type }).pins];
    return [
      ...pins.map(([name, { direction, width }]) => `${type}.${name} ${direction} ${width}`),
      ...Object.entries(settings).flatMap(([name, setting]) => [
        `${type} ${name} = ${JSON.stringify(setting.default)}`,
        ...(setting.field.kind === 'choice'
          ? setting.field.options.map((option) => `${type} ${name} takes ${option}`)
          : []),
      ]),
    ];
  });
}
