import * as z from 'zod/mini';
import type { Point } from '../base/geometry.ts';
import { LIMITS } from '../base/limits.ts';

export type PinAnchor = readonly [part: string, pin: string];
export type WirePoint = Point | PinAnchor;

/** The wires and labels of one net, or of one slice of it. */
export interface NetDrawing {
  readonly net: string;
  readonly wires?: readonly (readonly WirePoint[])[];
  readonly labels?: readonly WirePoint[];
}

const coordinate = z.number().check(z.gte(-LIMITS.coordinate), z.lte(LIMITS.coordinate));
export const pointSchema = z.tuple([coordinate, coordinate]);

const wirePoint = z.union([pointSchema, z.tuple([z.string(), z.string()])]);

/** Its keys are written in this order. */
export const netDrawingSchema = z.strictObject({
  net: z.string(),
  wires: z.optional(z.array(z.array(wirePoint))),
  labels: z.optional(z.array(wirePoint)),
});
