import { clamp } from '../../base/numbers.ts';
import { counted } from '../../base/words.ts';
import { clocksPerPixel, findMode, VIDEO_MODES, type VideoMode } from './video-modes.ts';

/**
 * The signal from the start of one vsync pulse to the next. A sample holds blue, green and red, `depth` bits
 * each from the lowest, then hsync and vsync.
 */
export interface Sweep {
  /** A pair for each run of equal samples: the clock at which it starts, and the sample. */
  readonly changes: Uint32Array;
  /** The places in `changes` at which hsync has changed. */
  readonly hsyncEdges: readonly number[];
  readonly clocks: number;
}

/** Where the picture lies in a sweep. */
export interface Raster {
  readonly mode: VideoMode;
  readonly clocksPerPixel: number;
  /** As the mode's `left` and `top`, after the monitor has adjusted them. */
  readonly left: number;
  readonly top: number;
  /** The longest that a line has been lit, in clocks. */
  readonly litClocks: number;
  /** The clock at which the hsync pulse before each row of the picture starts. */
  readonly rows: readonly number[];
}

/** How many clocks the lines of a steady picture may differ by. */
const JITTER = 2;

const OPAQUE = 0xff << 24;
/** From this many equal pixels on, one call fills them sooner than a loop. */
const LEAST_FILLED = 48;

export const SWAPPED = 'vsync is faster than hsync.\nAre they swapped?';

export function hsyncMask(depth: number): number {
  return 1 << (3 * depth);
}

/** The places in `changes` at which pulses start. A pulse is the level that lasts less long, in either polarity. */
function hsyncPulses({ changes, hsyncEdges, clocks }: Sweep, mask: number): number[] {
  const isHigh = (at: number): boolean => (changes[at + 1] & mask) !== 0;
  const highClocks = [0, ...hsyncEdges].reduce((sum, at, edge) => {
    const end = edge < hsyncEdges.length ? changes[hsyncEdges[edge]] : clocks;
    return isHigh(at) ? sum + end - changes[at] : sum;
  }, 0);
  const isPulseHigh = highClocks * 2 < clocks;
  return hsyncEdges.filter((at) => isHigh(at) === isPulseHigh);
}

type Span = readonly [start: number, end: number];

const NOTHING: Span = [0, 0];

/** The lines, and the clocks after a line's hsync pulse, in which anything is not black. */
function litArea(
  { changes, clocks }: Sweep,
  lineStarts: readonly number[],
  depth: number,
): { across: Span; down: Span } {
  const colors = hsyncMask(depth) - 1;
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  lineStarts.forEach((start, line) => {
    let [first, end] = [start, lineStarts.at(line + 1) ?? changes.length];
    while (first < end && (changes[first + 1] & colors) === 0) first += 2;
    while (end > first && (changes[end - 1] & colors) === 0) end -= 2;
    if (first === end) return;
    left = Math.min(left, changes[first] - changes[start]);
    right = Math.max(right, (end < changes.length ? changes[end] : clocks) - changes[start]);
    top = Math.min(top, line);
    bottom = line + 1;
  });
  return { across: [left, right], down: [top, bottom] };
}

/** A picture that is this few pixels or lines out is moved only if it fills the screen, which proves where it lies. */
const SLACK = 2;
/** A well-known textbook swaps the two vertical porches of 640 × 480, so its picture starts on this line. */
const TEXTBOOK_TOP = 12;

/** Where a window of `size` starts once it has moved as little as it must to show the most of what is lit. */
function adjusted(start: number, size: number, [first, end]: Span): number {
  if (first >= end) return start;
  const moved = clamp(start, Math.min(first, end - size), Math.max(first, end - size));
  return Math.abs(moved - start) > SLACK || end - first === size ? moved : start;
}

function placePicture(
  sweep: Sweep,
  lineStarts: readonly number[],
  mode: VideoMode,
  depth: number,
  last?: Raster,
): Raster {
  const pulses = lineStarts.map((at) => sweep.changes[at]);
  const before = last?.mode.lines === mode.lines && last.mode.pixels === mode.pixels ? last : undefined;
  const clocks = (pulses[pulses.length - 1] - pulses[0]) / (pulses.length - 1);
  const area = litArea(sweep, lineStarts, depth);
  // A signal that is lit during hsync is not blanked, so it does not show where the picture lies.
  const { across, down } = area.across[0] > 0 ? area : { across: NOTHING, down: NOTHING };
  const litClocks = Math.max(before?.litClocks ?? 0, area.across[1] - area.across[0]);
  const ratio = clocksPerPixel(clocks, mode, litClocks);
  const left = adjusted(before?.left ?? mode.left, mode.width, [
    Math.round(across[0] / ratio),
    Math.round(across[1] / ratio),
  ]);
  // Circuits differ in where along a line they change vsync: it counts from the nearest hsync pulse.
  const late = pulses[0] > clocks / 2 ? 1 : 0;
  const lit: Span = [down[0] + late, down[1] + late];
  let top = adjusted(before?.top ?? mode.top, mode.height, lit);
  const isTextbook =
    mode === VIDEO_MODES[0] &&
    top < mode.top - SLACK &&
    lit[0] >= TEXTBOOK_TOP &&
    lit[1] <= TEXTBOOK_TOP + mode.height;
  if (isTextbook && top !== before?.top) top = TEXTBOOK_TOP;
  const first = Math.max(0, top - late);
  return {
    mode,
    clocksPerPixel: ratio,
    left,
    top,
    litClocks,
    rows: pulses.slice(first, first + mode.height),
  };
}

/** Finds the picture in a sweep, or says why there is none. `last` is where it was in the sweep before. */
export function findRaster(sweep: Sweep, depth: number, last?: Raster): Raster | string {
  const lineStarts = hsyncPulses(sweep, hsyncMask(depth));
  const pulses = lineStarts.map((at) => sweep.changes[at]);
  if (pulses.length < 2) return SWAPPED;
  let [shortest, longest] = [Infinity, 0];
  for (let line = 1; line < pulses.length; line++) {
    shortest = Math.min(shortest, pulses[line] - pulses[line - 1]);
    longest = Math.max(longest, pulses[line] - pulses[line - 1]);
  }
  longest = Math.max(longest, pulses[0], sweep.clocks - pulses[pulses.length - 1]);
  if (longest - shortest > JITTER) return `hsync is unsteady.\nLines last ${shortest} to ${longest} clocks.`;

  const clocks = (pulses[pulses.length - 1] - pulses[0]) / (pulses.length - 1);
  const lines = Math.round(sweep.clocks / clocks);
  const mode = findMode(clocks, lines);
  if (mode) return placePicture(sweep, lineStarts, mode, depth, last);
  const found = `${counted(lines, 'line')} of ${counted(Math.round(clocks), 'clock')}`;
  return `No mode has ${found}.\n640 × 480 has 525 lines of 800.`;
}

/** Typed arrays are little-endian wherever WebAssembly runs, so a pixel is one word with red lowest. */
export function paintBlack(pixels: Int32Array, from = 0): void {
  pixels.fill(OPAQUE, from);
}

/** For each number of clocks after an hsync pulse, up to the row's end: how many pixels have their middles before it. */
function pixelsBefore({ mode: { width }, clocksPerPixel, left }: Raster): Int32Array {
  const length = Math.ceil((left + width + 1) * clocksPerPixel) + 1;
  return new Int32Array(length).map((_, clocks) =>
    clamp(Math.ceil(clocks / clocksPerPixel - left - 0.5), 0, width),
  );
}

/** Overwrites all of `pixels`, which has the size of the raster's mode. A pixel shows the sample at its middle. */
export function paint(pixels: Int32Array, { changes }: Sweep, raster: Raster, depth: number): void {
  const { rows } = raster;
  const { width } = raster.mode;
  const brightest = (1 << depth) - 1;
  const shades = Uint8ClampedArray.from({ length: brightest + 1 }, (_, level) => (level * 255) / brightest);
  const ends = pixelsBefore(raster);
  for (let y = 0, at = 0; y < rows.length; y++) {
    const [pulse, row] = [rows[y], y * width];
    for (let x = 0; ; at += 2) {
      const next = at + 2 < changes.length ? (changes[at + 2] - pulse) | 0 : ends.length;
      if (next < 0) continue;
      const end = next < ends.length ? ends[next] : width;
      const sample = changes[at + 1];
      const blue = shades[sample & brightest];
      const green = shades[(sample >> depth) & brightest];
      const red = shades[(sample >> (2 * depth)) & brightest];
      const pixel = red | (green << 8) | (blue << 16) | OPAQUE;
      if (end - x >= LEAST_FILLED) pixels.fill(pixel, row + x, row + end);
      else for (; x < end; x++) pixels[row + x] = pixel;
      if (end === width) break;
      x = end;
    }
  }
  // A frame that is a few lines short ends in black.
  paintBlack(pixels, rows.length * width);
}
