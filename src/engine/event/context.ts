import type { Net } from '../../netlist/cells.ts';
import type { Fault } from '../engine.ts';
import type { Evaluator } from './evaluate.ts';
import type { MemoryWords } from './memory.ts';
import type { SampleBuffer } from './samples.ts';

/** Something that may be at fault, which shows only once the instant has settled. */
export interface Suspect {
  check(): void;
}

/** What the actors of one engine share. */
export interface Context {
  readonly levels: Uint8Array;
  readonly memories: readonly MemoryWords[];
  readonly evaluator: Evaluator;
  readonly samples: SampleBuffer;
  readonly suspects: Set<Suspect>;
  /** Nothing sees an edge until `running`. In the `first-round`, loops act at once, so that their X harms nothing. */
  phase: 'first-round' | 'power-on' | 'running';
  /** Counts the instants. */
  instant: number;
  /** The instant has had too many rounds, and what still changes is going to X. */
  givingUp: boolean;
  report(code: Fault['code'], cells: readonly number[], nets: readonly Net[]): void;
}
