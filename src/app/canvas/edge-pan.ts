import { clamp } from '../../base/numbers.ts';
import { camera } from '../state/camera.svelte.ts';

const EDGE_PIXELS = 14;
const FASTEST_PIXELS = 16;

function push(at: number, start: number, length: number): number {
  const depth = Math.max(start + EDGE_PIXELS - at, 0) + Math.min(start + length - EDGE_PIXELS - at, 0);
  return clamp(depth / 2, -FASTEST_PIXELS, FASTEST_PIXELS);
}

/** Pans for as long as a drag is held at the canvas's edge, or past it. */
export class EdgePan {
  private frame = 0;

  /** `panned` is told of the same event again, which now lies elsewhere on the sheet. */
  follow(event: PointerEvent, panned: (event: PointerEvent) => void): void {
    this.stop();
    const { x, y, width, height } = camera.frame;
    const [dx, dy] = [push(event.clientX, x, width), push(event.clientY, y, height)];
    if (dx === 0 && dy === 0) return;
    this.frame = requestAnimationFrame(() => {
      camera.pan(dx, dy);
      panned(event);
    });
  }

  stop(): void {
    cancelAnimationFrame(this.frame);
  }
}
