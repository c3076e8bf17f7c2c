import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HeldReason } from '../../src/app/state/held-reason.ts';
import { Runner } from '../../src/app/worker/runner.ts';
import { MILLISECOND, SECOND } from '../../src/base/time.ts';
import type { Circuit, Part } from '../../src/document/circuit.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const circuitOf = (...parts: Part[]): Circuit => ({ pharos: 1, sheets: [{ name: 'main', parts }] });

/** A slow counter of the clocks at which a button is down, beside a fast clock that the button never meets. */
const COUNTING: Part[] = [
  { id: 'slow', type: 'clock', frequency: 1, pins: { out: 'slow' } },
  { id: 'fast', type: 'clock', frequency: 200, pins: { out: 'fast' } },
  { id: 'B', type: 'button', pins: { out: 'pressed' } },
  { id: 'N', type: 'counter', pins: { clk: 'slow', enable: 'pressed', q: 'count' } },
];

async function start(parts = COUNTING) {
  const runner = new Runner(
    () => undefined,
    (callback) => setTimeout(callback),
  );
  await runner.start(circuitOf(...parts), { engine: 'event' });
  const read = (net: string) => runner.session!.read(runner.session!.design.top.net(net)!);
  const click = () =>
    [true, false].forEach((down) => runner.work({ kind: 'hold', path: ['B'], bit: 0, down }));
  return { runner, read, click };
}

test.each([1, 0.01, 10])('simulated time follows the wall clock at a speed of %s', async (speed) => {
  const { runner } = await start();
  runner.setSpeed(speed);
  runner.resume();
  vi.advanceTimersByTime(1010);
  expect(runner.snapshot()?.time).toBe(BigInt(1010e9 * speed));
});

test('a paused runner sets no timer, and makes up for no time', async () => {
  const { runner } = await start();
  runner.resume();
  vi.advanceTimersByTime(100);
  const { time } = runner.snapshot()!;
  runner.pause();
  vi.advanceTimersByTime(5000);
  expect(vi.getTimerCount()).toBe(0);
  runner.resume();
  vi.advanceTimersByTime(20);
  expect(runner.snapshot()?.time).toBe(time + 20n * MILLISECOND);
});

test.each([0, 499, 500, 501, 999])(
  'a click of no length at %d ms is seen by exactly one edge of its clock',
  async (when) => {
    const { runner, read, click } = await start();
    runner.resume();
    vi.advanceTimersByTime(when);
    click();
    vi.advanceTimersByTime(3000);
    expect([read('count'), read('pressed')]).toEqual(['0001', '0']);
  },
);

test('a click while paused lasts through the steps that see it', async () => {
  const { runner, read, click } = await start(COUNTING.filter(({ id }) => id !== 'fast'));
  click();
  for (let step = 0; step < 6; step++) runner.step();
  expect([read('count'), read('pressed'), runner.session?.time]).toEqual(['0001', '0', 3n * SECOND]);
});

test('a button that is itself a clock waits for no other', async () => {
  const counter = { id: 'N', type: 'counter', pins: { clk: 'pressed', q: 'count' } };
  const { read, click } = await start([...COUNTING.slice(0, 3), counter]);
  for (let clicks = 0; clicks < 3; clicks++) click();
  expect(read('count')).toBe('0011');
});

test('a watch is told everything once, then only what changes, and everything again after an edit', async () => {
  const { runner } = await start();
  const told = () => runner.snapshot()?.changes.get(7)?.values;
  runner.watch(7, { path: [], probes: ['fast', ['N', 'q'], 'missing'] });
  expect(told()).toEqual([
    [0, '0'],
    [1, '0000'],
  ]);
  expect(told()).toBeUndefined();
  runner.step();
  expect(told()).toEqual([[0, '1']]);
  await runner.update(circuitOf(...COUNTING, { id: 'D', type: 'led' }));
  expect(told()).toEqual([
    [0, '1'],
    [1, '0000'],
  ]);
});

test('a feature pauses the run at the very instant that it watches for', async () => {
  const { runner } = await start();
  const paused = vi.fn();
  runner.features.set('watchdog', { paused });
  runner.session!.watch(runner.session!.design.top.net('slow')!, () => runner.pause());
  runner.resume();
  vi.advanceTimersByTime(2000);
  expect(runner.snapshot()).toMatchObject({ running: false, time: 500n * MILLISECOND });
  expect(paused).toHaveBeenCalledOnce();
});

test('a reason for the event engine outlasts short turns of compiled code, but not a pause', () => {
  const held = new HeldReason();
  const shown = (wall: number, whySlow?: string, running = true) => held.after({ wall, whySlow, running });
  expect([shown(0), shown(100, 'A'), shown(1000), shown(1100, 'B'), shown(2500), shown(2700)]).toEqual([
    undefined,
    'A',
    'A',
    'B',
    'B',
    undefined,
  ]);
  expect([shown(3000, 'A'), shown(3100, undefined, false)]).toEqual(['A', undefined]);
});
