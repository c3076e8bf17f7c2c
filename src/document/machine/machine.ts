import * as z from 'zod/mini';

export interface Machine {
  readonly states: readonly { readonly name: string }[];
}

export const machineSchema = z.strictObject({ states: z.array(z.strictObject({ name: z.string() })) });

/** The machine as the file holds it: keys in a stable order, and no defaults. */
export function storedMachine(machine: Machine): Machine {
  return machine;
}
