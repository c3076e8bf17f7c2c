import { expect, test } from 'vitest';
import { MILLISECOND } from '../../src/base/time.ts';
import { Ps2Sender } from '../../src/parts/video/ps2-sender.ts';
import { Simulation } from '../../src/simulation/simulation.ts';

const CIRCUIT = {
  pharos: 1,
  sheets: [
    { name: 'main', parts: [{ id: 'keys', type: 'ps2Keyboard', pins: { clk: 'clk', data: 'data' } }] },
  ],
};

/** Listens as a host does, checks each frame, and gives the bytes in hex. */
function listen(sim, milliseconds) {
  const falls = [];
  for (let step = 0, before = sim.get('clk'); step < milliseconds * 100; step++) {
    sim.run('10us');
    if (before && !sim.get('clk')) falls.push({ step, bit: sim.get('data') });
    before = sim.get('clk');
  }
  const bytes = [];
  while (falls.length > 0) {
    const frame = falls.splice(0, 11);
    const bits = frame.map(({ bit }) => bit);
    expect([bits[0], bits.slice(1, 10).filter(Boolean).length % 2, bits[10]]).toEqual([0, 1, 1]);
    expect(frame[10].step - frame[0].step, 'ten bits at 12.5 kHz').toBe(80);
    bytes.push(parseInt(bits.slice(1, 9).reverse().join(''), 2).toString(16));
  }
  expect([sim.get('clk'), sim.get('data')]).toEqual([1, 1]);
  return bytes.join(' ');
}

test.each([
  ['KeyA', '1c f0 1c'],
  ['Space', '29 f0 29'],
  ['F7', '83 f0 83'],
  ['ArrowUp', 'e0 75 e0 f0 75'],
  ['Numpad8', '75 f0 75'],
  ['Pause', 'e1 14 77 e1 f0 14 f0 77'],
  ['AudioVolumeUp', ''],
])('a tap on %s sends "%s"', async (code, bytes) => {
  const sim = await Simulation.start(CIRCUIT);
  sim.key('keys', code, true);
  sim.key('keys', code, false);
  expect(listen(sim, 10)).toBe(bytes);
});

test('the last key held repeats, at its own rate, until it is let go', async () => {
  const sim = await Simulation.start(CIRCUIT);
  for (const code of ['KeyA', 'KeyS', 'KeyS']) sim.key('keys', code, true);
  expect(listen(sim, 5)).toBe('1c 1b 1b');
  sim.run('490ms');
  expect(listen(sim, 110)).toBe('1b 1b');
  sim.key('keys', 'KeyS', false);
  expect(listen(sim, 110)).toBe('f0 1b');
});

test('restored in the middle of a frame, it sends the same rest', () => {
  let due;
  let writes = [];
  const host = {
    time: 0n,
    write: (...write) => writes.push([host.time, ...write]),
    wakeAt: (time) => (due = time),
  };
  const sender = new Ps2Sender(host);
  const runTo = (end) => {
    writes = [];
    while (due !== undefined && due <= end) {
      [host.time, due] = [due, undefined];
      sender.wake();
    }
    return writes;
  };
  sender.key('ArrowLeft', true);
  runTo(MILLISECOND / 2n);
  const saved = sender.save();
  const rest = runTo(5n * MILLISECOND);
  expect(rest.length).toBeGreaterThan(33);
  sender.restore(saved);
  expect(runTo(5n * MILLISECOND)).toEqual(rest);
});
