import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { VgaReceiver } from '../../src/parts/video/vga-receiver.ts';
import { vgaMonitor } from '../../src/parts/video/vga-monitor.ts';
import { SECOND } from '../../src/base/time.ts';

const HSYNC = 1 << 12;
const VSYNC = 1 << 13;
const colorAt = (x, y) => ((x >> 2) * 7 + y * 13 + (x & 1)) & 0xfff;

/** One frame as a student's counters make it: the picture, front porch, sync and back porch. */
function signal({
  across = [640, 16, 96, 48],
  down = [480, 10, 2, 33],
  invert = HSYNC | VSYNC,
  vsyncShift = 0,
  hold = 1,
} = {}) {
  const [pixels, lines] = [across, down].map((timing) => timing.reduce((a, b) => a + b));
  const inPulse = (n, [visible, porch, sync]) => n >= visible + porch && n < visible + porch + sync;
  return new Uint32Array(pixels * lines * hold).map((_, clock) => {
    const n = Math.floor(clock / hold);
    const [x, y] = [n % pixels, Math.floor(n / pixels)];
    const color = x < across[0] && y < down[0] ? colorAt(x, y) : 0;
    const vsync = inPulse(Math.floor((n + vsyncShift) / pixels), down);
    return (color | (inPulse(x, across) ? HSYNC : 0) | (vsync ? VSYNC : 0)) ^ invert;
  });
}

const STANDARD = signal();

/** Runs of up to three samples, so that equal ones also follow each other. */
function runsOf(samples: Uint32Array) {
  const runs = new Uint32Array(2 * samples.length);
  let used = 0;
  for (const sample of samples) {
    if (used === 0 || runs[used - 2] !== sample || runs[used - 1] === 3) runs[(used += 2) - 2] = sample;
    runs[used - 1]++;
  }
  return runs.subarray(0, used);
}

function receive(samples, frames = 2) {
  const receiver = new VgaReceiver(4);
  for (let frame = 0; frame < frames; frame++) receiver.take(runsOf(samples));
  return receiver;
}

function wrongPixels({ width, height, rgba }) {
  let wrong = 0;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      const color = ((rgba[at] / 17) << 8) | ((rgba[at + 1] / 17) << 4) | (rgba[at + 2] / 17);
      if (color !== colorAt(x, y) || rgba[at + 3] !== 255) wrong++;
    }
  }
  return wrong;
}

describe('locking on', () => {
  test.each([
    ['640 × 480', {}, 640, 480],
    ['positive syncs', { invert: 0 }, 640, 480],
    ['mixed syncs, 640 × 400', { down: [400, 12, 2, 35], invert: HSYNC }, 640, 400],
    ['vsync that changes with hsync', { vsyncShift: 144 }, 640, 480],
    ['vsync that changes with the front porch', { vsyncShift: 160 }, 640, 480],
    ['vsync a clock late', { vsyncShift: -1 }, 640, 480],
    ['521 lines', { down: [480, 10, 2, 29] }, 640, 480],
    ['counters that run one too far', { across: [640, 17, 96, 48], down: [480, 11, 2, 33] }, 640, 480],
    ['two clocks to a pixel', { hold: 2 }, 640, 480],
    ['640 × 480 at 72 Hz', { across: [640, 24, 40, 128], down: [480, 9, 3, 28] }, 640, 480],
    ['a picture 18 lines high', { down: [480, 28, 2, 15] }, 640, 480],
    ["the textbook's swapped porches", { across: [640, 48, 96, 16], down: [480, 33, 2, 10] }, 640, 480],
    [
      'a late picture, at four clocks to a pixel',
      { across: [640, 4, 96, 60], down: [480, 2, 2, 41], hold: 4 },
      640,
      480,
    ],
    ['a shorter line', { across: [640, 16, 64, 40] }, 640, 480],
    ['490 lines', { down: [480, 3, 2, 5] }, 640, 480],
    ['550 lines', { down: [480, 20, 2, 48] }, 640, 480],
    ['262 lines of 400', { across: [320, 8, 48, 24], down: [240, 4, 3, 15] }, 320, 240],
    ['800 × 600', { across: [800, 40, 128, 88], down: [600, 1, 4, 23], invert: 0 }, 800, 600],
    ['1024 × 768', { across: [1024, 24, 136, 160], down: [768, 3, 6, 29] }, 1024, 768],
  ])('%s', (_name, options, width, height) => {
    const receiver = receive(signal(options));
    expect(receiver.fault).toBe('');
    expect(receiver.frame()).toMatchObject({ width, height, count: 1 });
    expect(wrongPixels(receiver.frame())).toBe(0);
  });

  test('once adjusted it stays, when the edges go dark or the porches are lit', () => {
    const odd = signal({ down: [480, 28, 2, 15] });
    const receiver = receive(odd);
    const dot = odd.map((sample, clock) => (clock === 100 * 800 + 200 ? sample | 0xfff : sample & ~0xfff));
    for (const samples of [odd.map((sample) => sample | 1), dot, dot]) receiver.take(runsOf(samples));
    expect(receiver.frame().rgba.indexOf(255, 4 * (100 * 640 + 200))).toBe(4 * (100 * 640 + 200));
  });

  test('the picture is black until a whole one has come', () => {
    const { width, height, rgba, count } = receive(STANDARD, 1).frame();
    expect([width, height, count]).toEqual([640, 480, 0]);
    expect(rgba.every((value, at) => value === (at % 4 === 3 ? 255 : 0))).toBe(true);
  });

  test('batches, a start in mid-frame, and a save and restore change nothing', () => {
    const clock = fc.nat(STANDARD.length - 1);
    fc.assert(
      fc.property(fc.nat(390_000), clock, fc.integer({ min: 100, max: 9000 }), (start, cut, batch) => {
        const feed = (receiver, samples) => {
          for (let at = 0; at < samples.length; at += batch)
            receiver.take(runsOf(samples.subarray(at, at + batch)));
        };
        const [first, second] = [new VgaReceiver(4), new VgaReceiver(4)];
        for (const samples of [STANDARD.subarray(start), STANDARD, STANDARD.subarray(0, cut)])
          feed(first, samples);
        const saved = first.save();
        feed(first, new Uint32Array(1000));
        second.restore(saved);
        feed(second, STANDARD.subarray(cut));
        expect([second.frame().count, wrongPixels(second.frame())]).toEqual([2, 0]);
      }),
      { numRuns: 6 },
    );
  });
});

describe('what is wrong', () => {
  const swapped = (sample) => (sample & 0xfff) | ((sample & HSYNC) << 1) | ((sample & VSYNC) >> 1);

  test.each([
    ['No pulses on hsync.', (sample) => sample | HSYNC],
    ['No pulses on vsync.', (sample) => sample | VSYNC],
    ['Are they swapped?', swapped],
    ['Lines last 800 to 1600 clocks.', (sample, clock) => (clock < 800 ? sample | HSYNC : sample)],
  ])('%s', (message, spoil) => {
    const receiver = receive(STANDARD.map(spoil), 3);
    expect(receiver.fault).toContain(message);
    expect(receiver.frame().count).toBe(0);
    for (let frame = 0; frame < 3; frame++) receiver.take(runsOf(STANDARD));
    expect([receiver.fault, wrongPixels(receiver.frame())]).toEqual(['', 0]);
  });

  test('a mode that does not exist', () => {
    expect(receive(signal({ down: [100, 10, 2, 33] }), 3).fault).toContain(
      'No mode has 145 lines of 800 clocks.',
    );
  });

  test('the face says it', () => {
    let take;
    const host = { time: 0n, onSamples: (_cell, callback) => (take = callback) };
    const settings = { depth: 4, size: 40 };
    const device = vgaMonitor.device(host, settings);
    const texts = () => vgaMonitor.face(settings, device.look()).shapes.flatMap((shape) => shape.text ?? []);
    expect(texts()).toContain('Waiting for the pixel clock…');
    take(runsOf(STANDARD));
    take(runsOf(STANDARD));
    expect(texts()).toEqual(['640 × 480']);
    host.time = 3n * SECOND;
    expect(texts()).toEqual(['Cannot lock on', 'No pixel clock on clk.']);
  });
});
