import type { Netlist } from '../../netlist/cells.ts';

// Costs are in the event engine's work, that is in evaluations of a gate. A step is a clock cycle or a change of the inputs.
const COMPILING = { fixed: 1_000_000, perCell: 1000 };
const SWITCHING = { fixed: 3000, perNet: 25 };
const COMPILED_STEP = { fixed: 40, perCell: 0.1 };
/** Compiling takes about as long as the event engine takes for this many clock cycles. */
const CYCLES_WORTH_COMPILING = 5000;
/** The longest wait between two attempts to go back to compiled code, as a multiple of what one switch costs. */
const LONGEST_WAIT = 256;
/** A few milliseconds. */
const MOST_WORK_AT_ONCE = 300_000;

/** Decides how long the event engine runs before the compiled one is tried, so that switching costs a small share of a run. */
export class SwitchPolicy {
  private readonly compiling: number;
  private readonly switching: number;
  private readonly compiledStep: number;
  private readonly event = { work: 0, steps: 0, cycles: 0 };
  private compiledSteps = 0;
  private wait = 0;
  /** The event engine's work at which to try again; undefined before the first time. */
  private due: number | undefined;
  private workSinceCompiling = 0;

  /** With `isEager`, nothing is waited for. */
  constructor(
    { cells, netCount }: Netlist,
    private readonly isEager = false,
  ) {
    this.compiling = COMPILING.fixed + COMPILING.perCell * cells.length;
    this.switching = SWITCHING.fixed + SWITCHING.perNet * netCount;
    this.compiledStep = COMPILED_STEP.fixed + COMPILED_STEP.perCell * cells.length;
  }

  /** Whether the event engine has cost so much that a model with room for more X would pay. */
  get wouldRecompile(): boolean {
    return this.isEager || this.workSinceCompiling >= this.compiling / 2;
  }

  /** How many clock cycles the event engine should run before `isDue` is asked again, and a listener may halt it. */
  cyclesToRun(mayCompile: boolean): number {
    const { work, cycles } = this.event;
    const left = Math.min(MOST_WORK_AT_ONCE, mayCompile ? (this.due ?? this.compiling) - work : Infinity);
    // The first cycles say little about the later ones.
    return Math.max(1, Math.min(cycles, (left * cycles) / (work + 1)));
  }

  isDue(cyclesAhead: number): boolean {
    const { work, steps, cycles } = this.event;
    if (this.due !== undefined) return this.isEager || work >= this.due;
    return (
      cycles + cyclesAhead >= CYCLES_WORTH_COMPILING ||
      (work >= this.compiling && work > steps * this.compiledStep)
    );
  }

  ranEvent(work: number, cycles: number, changes: number): void {
    this.event.work += work;
    this.event.cycles += cycles;
    this.event.steps += cycles + changes;
    this.workSinceCompiling += work;
  }

  ranCompiled(steps: number): void {
    this.compiledSteps += steps;
  }

  compiled(): void {
    this.workSinceCompiling = 0;
  }

  /** The compiled engine has handed over, or could not take over. Unless its turn paid for the switch, the wait doubles. */
  backOff(): void {
    const { event, switching } = this;
    const saved = this.compiledSteps * (event.steps > 0 ? event.work / event.steps : this.compiledStep);
    this.wait =
      saved >= switching ? 0 : Math.min(Math.max(2 * this.wait, switching), LONGEST_WAIT * switching);
    this.due = event.work + this.wait;
    this.compiledSteps = 0;
    this.workSinceCompiling += switching;
  }
}
