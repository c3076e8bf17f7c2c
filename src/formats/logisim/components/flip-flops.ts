import type { Point } from '../../../base/geometry.ts';
import { Assembly, inverse } from '../assembly.ts';
import type { Component } from '../file.ts';
import {
  type Context,
  type Piece,
  sameNames,
  type Translator,
  type Translators,
  type Wiring,
} from '../translation.ts';

type Trigger = 'rising' | 'falling' | 'high' | 'low';

export function triggerOf({ attributes }: Component): Trigger {
  return attributes.choice('trigger', ['rising', 'falling', 'high', 'low']);
}

export function edgeOf({ attributes }: Component): 'rising' | 'falling' {
  return attributes.choice('trigger', ['rising', 'falling']);
}

export function isLevelTriggered(trigger: Trigger): trigger is 'high' | 'low' {
  return trigger === 'high' || trigger === 'low';
}

function flipFlopPins(
  { attributes }: Component,
  { file: { version } }: Context,
  first: string,
  second?: string,
): Record<string, Point> {
  if (version.hasNewLook(attributes)) {
    const outputs = { q: [50, 10], qn: [50, 50] } as const;
    return {
      [first]: [-10, 10],
      ...(second && { [second]: [-10, 30] }),
      clk: [-10, 50],
      reset: [20, 60],
      set: [20, 0],
      ...outputs,
    };
  }
  return {
    ...(second
      ? { [first]: [-40, 0], clk: [-40, 10], [second]: [-40, 20] }
      : { clk: [-40, 0], [first]: [-40, 20] }),
    ...(version.isClassic && { enable: [-20, 30] }),
    reset: [-10, 30],
    set: [-30, 30],
    q: [0, 0],
    qn: [0, 20],
  };
}

/** 1 while a level-triggered component is open. */
function opening(sheet: Assembly, trigger: 'high' | 'low'): string {
  const clock = sheet.control('clk', trigger === 'high' ? 0 : 1);
  return sheet.gate('and', [trigger === 'high' ? clock : inverse(clock), sheet.optional('enable', 1)]);
}

/** Gives storage inside a sheet its `set`, `reset` and outputs. */
function finished(
  sheet: Assembly,
  type: string,
  settings: NonNullable<Piece['settings']>,
  links: Record<string, string | undefined>,
): Piece {
  const [set, reset] = [sheet.optional('set', 0), sheet.optional('reset', 0)];
  const width = Number(settings.width ?? 1);
  sheet.add(type, { ...settings, priority: 'reset' }, { ...links, set, reset, q: 'q', qn: 'qn' });
  sheet.output('q', 'q', width);
  if (width === 1) sheet.output('qn', 'qn');
  return sheet.piece();
}

/** A D flip-flop or a register. Without a value on `d`, Logisim's keep what they hold. */
function dataStore(
  type: 'dff' | 'register',
  component: Component,
  pins: Record<string, Point>,
  wiring: Wiring,
): Piece {
  const [trigger, width] = [triggerOf(component), type === 'dff' ? 1 : component.attributes.width(8)];
  const hasData = wiring.uses('d');
  if (!isLevelTriggered(trigger) || !hasData) {
    const settings = {
      width,
      ...(!isLevelTriggered(trigger) && { edge: trigger }),
      ...(type === 'dff' && { priority: 'reset' }),
    };
    return { type, settings, pins: { ...sameNames(pins), d: hasData ? 'd' : 'q' } };
  }
  if (!wiring.uses('enable')) {
    return {
      type: 'dLatch',
      settings: { width, priority: 'reset' },
      pins: { ...sameNames(Object.keys(pins).filter((pin) => pin !== 'clk')), enable: 'clk' },
      invert: trigger === 'low' ? ['enable'] : [],
      rests: { enable: 0 },
    };
  }
  const sheet = new Assembly(type === 'dff' ? 'D Latch' : 'Latch', wiring);
  return finished(
    sheet,
    'dLatch',
    { width },
    { d: sheet.input('d', width), enable: opening(sheet, trigger) },
  );
}

const dFlipFlop: Translator = (component, context) => {
  const pins = flipFlopPins(component, context, 'd');
  return { pins, pieces: (wiring) => [dataStore('dff', component, pins, wiring)] };
};

const register: Translator = (component, { file }) => {
  const pins: Record<string, Point> = file.version.hasNewLook(component.attributes)
    ? { d: [0, 30], enable: [0, 50], clk: [0, 70], reset: [30, 90], q: [60, 30] }
    : { d: [-30, 0], enable: [-30, 10], clk: [-20, 20], reset: [-10, 20], q: [0, 0] };
  return { pins, pieces: (wiring) => [dataStore('register', component, pins, wiring)] };
};

const tFlipFlop: Translator = (component, context) => {
  const pins = flipFlopPins(component, context, 't');
  const settings = { edge: edgeOf(component), priority: 'reset' };
  return { pins, pieces: () => [{ type: 'tff', settings, pins: sameNames(pins), rests: { t: 0 } }] };
};

const jkFlipFlop: Translator = (component, context) => {
  const pins = flipFlopPins(component, context, 'j', 'k');
  return {
    pins,
    pieces: (wiring) => {
      const enablePin = wiring.uses('enable');
      // It holds unless both inputs have a value.
      const open = [
        ...(enablePin ? [] : ['enable']),
        ...(wiring.uses('j') && wiring.uses('k') ? [] : ['j', 'k']),
      ];
      const settings = { edge: edgeOf(component), priority: 'reset', enablePin };
      const wired = sameNames(Object.keys(pins).filter((pin) => !open.includes(pin)));
      return [{ type: 'jkff', settings, pins: wired, rests: { j: 0, k: 0 } }];
    },
  };
};

/** It holds when both inputs are 1, where ours resets. */
const srFlipFlop: Translator = (component, context) => ({
  pins: flipFlopPins(component, context, 's', 'r'),
  pieces: (wiring) => {
    const trigger = triggerOf(component);
    const sheet = new Assembly(component.name, wiring);
    const [d, other] = [sheet.control('s', 0), sheet.control('r', 0)];
    const changes = wiring.uses('s') && wiring.uses('r') ? sheet.gate('xor', [d, other]) : sheet.constant(0);
    if (isLevelTriggered(trigger))
      return [
        finished(sheet, 'dLatch', {}, { d, enable: sheet.gate('and', [changes, opening(sheet, trigger)]) }),
      ];
    const clk = sheet.control('clk', 0);
    return [
      finished(
        sheet,
        'dff',
        { edge: trigger },
        { d, clk, enable: sheet.gate('and', [changes, sheet.optional('enable', 1)]) },
      ),
    ];
  },
});

export const FLIP_FLOPS: Translators = {
  'D Flip-Flop': dFlipFlop,
  'T Flip-Flop': tFlipFlop,
  'J-K Flip-Flop': jkFlipFlop,
  'S-R Flip-Flop': srFlipFlop,
  Register: register,
};
