import { closeSync, openSync, writeFileSync } from 'node:fs';
import { streamVcd } from '../../simulation/instruments/vcd.ts';
import { findBus } from '../../simulation/names.ts';
import type { Session } from '../../simulation/session.ts';
import { fileError } from '../files.ts';

const BUFFER_LENGTH = 1 << 16;

/** Dumps the main sheet's nets, and the other names given, as the session runs. Call the result at the end. */
export function dumpToFile(session: Session, names: readonly string[], path: string): () => void {
  const { top } = session.design;
  const signals = [...new Set([...top.plan.nets.keys(), ...names])].flatMap((name) => {
    const bus = top.net(name) ?? findBus(top, name);
    const steps = top.net(name) ? [name] : name.split('/');
    return bus
      ? {
          scope: [top.sheet.name, ...steps.slice(0, -1)],
          name: steps[steps.length - 1],
          width: bus.length,
          bus,
        }
      : [];
  });
  const attempt = <Result>(act: () => Result): Result => {
    try {
      return act();
    } catch (error) {
      throw fileError(path, 'written', error);
    }
  };
  const file = attempt(() => openSync(path, 'w'));
  let buffer = '';
  const flush = (): void => {
    attempt(() => writeFileSync(file, buffer));
    buffer = '';
  };
  const end = streamVcd(session, signals, (line) => {
    if ((buffer += line).length >= BUFFER_LENGTH) flush();
  });
  return () => {
    end();
    flush();
    closeSync(file);
  };
}
