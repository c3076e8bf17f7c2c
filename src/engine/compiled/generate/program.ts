import type { Activity } from '../activity.ts';
import type { WordNode } from '../model/graph.ts';
import type { Domain, Model } from '../model/model.ts';
import { storageInputs } from '../model/storage-inputs.ts';
import type { StridePlan } from '../stride/plan.ts';
import { exportStride } from '../stride/stride-code.ts';
import type { Code } from '../wasm/code.ts';
import { WasmModule } from '../wasm/module.ts';
import { ClockLoops } from './clock-loops.ts';
import { NEEDS_ROUND, type ControlBlock, PAUSE, TOO_MANY_ROUNDS, STOP } from './control.ts';
import { type Flag, masksOf, raise } from './flags.ts';
import { logicFragments } from './logic.ts';
import type { Partition } from './partitions.ts';
import { Rounds } from './rounds.ts';
import { SideLogic } from './side-logic.ts';
import { Slots } from './slots.ts';
import { outlined, sequence, type Fragment } from './fragments.ts';
import { TaskScheduler } from './tasks.ts';

/** Something for JavaScript to look at when one of its nodes has changed. */
export interface Alert {
  readonly nodes: readonly WordNode[];
  readonly grain: 'instant' | 'round';
  /** It is raised instead when this domain's clock glitches. */
  readonly glitchOf?: Domain;
}

export interface Plan {
  readonly partitions: readonly Partition[];
  readonly activity: Activity | undefined;
  readonly stride: StridePlan | undefined;
}

/**
 * One way of running a model. All programs of a model share its state, so one can take over from another.
 * - `evaluate` settles the logic.
 * - `finish` runs rounds while `NEEDS_ROUND` is raised.
 * - `runN` and `interleave` are those of `ClockLoops`.
 * - `stride` is there if the plan has one.
 */
export class Program {
  readonly module = new WasmModule();
  readonly slots: Slots;
  /** Where there is a bit for each alert. */
  readonly alertWords: number;
  /** The flags that wake everything, joined into one for each word. */
  readonly everything: readonly Flag[];

  readonly logic: Fragment;
  readonly rounds: Rounds;
  /** Indices of functions. */
  readonly evaluate: number;
  /** Like `evaluate`, after nothing but a round or a change of the clocks' levels. */
  readonly follow: number;
  readonly finish: number;
  /** By the clock's place in `Model.clocks`; only the used ones have one. */
  readonly runs = new Map<number, number>();

  constructor(
    model: Model,
    private readonly control: ControlBlock,
    plan: Plan,
    alerts: readonly Alert[],
  ) {
    const { module } = this;
    const { heap } = model;
    const slots = (this.slots = new Slots(heap));
    for (const node of [...storageInputs(model), ...alerts.flatMap(({ nodes }) => nodes)]) slots.keep(node);
    for (const node of plan.stride?.steady ?? []) slots.keep(node);

    this.alertWords = heap.allocate(4 * Math.ceil(alerts.length / 32));
    const glitches = new Map<Domain, Flag>();
    alerts.forEach(({ nodes, grain, glitchOf }, index) => {
      const parent = control.flag(grain === 'round' ? PAUSE : STOP);
      const flag = { address: this.alertWords + 4 * (index >>> 5), mask: 1 << (index & 31), parent };
      slots.wakeOnChange(nodes, flag);
      if (glitchOf) glitches.set(glitchOf, flag);
    });

    const scheduler = new TaskScheduler(heap, module, slots);
    const side = SideLogic.of(model, plan.partitions);
    const context = { model, control, module, slots, scheduler, glitches, side, activity: plan.activity };
    const logic = logicFragments(plan.partitions, context);
    this.logic = logic.all;
    this.rounds = new Rounds(context);
    this.everything = Array.from(masksOf(scheduler.everything), ([address, mask]) => ({ address, mask }));

    this.evaluate = module.export('evaluate', (code) => this.logic.emit(code));
    this.follow = side
      ? module.define('follow', (code) =>
          side.choose(
            code,
            () => logic.side.emit(code),
            () => code.indexed('call', this.evaluate),
          ),
        )
      : this.evaluate;
    this.finish = module.export('finish', (code) => this.finishInstant(code));
    const loops = new ClockLoops(this, model, control, plan.partitions);
    for (const clock of loops.used) {
      const run = module.export(`run${clock}`, (code) => loops.alone(code, model.clocks[clock].state), true);
      this.runs.set(clock, run);
    }
    if (loops.used.length > 1) module.export('interleave', (code) => loops.interleaved(code), true);
    if (plan.stride) exportStride(this, loops, model, control, plan.stride);
  }

  private finishInstant(code: Code): void {
    const { status, rounds, mostRounds, instant } = this.control;
    const round = outlined(
      this.module,
      'round',
      sequence(this.module, 'round', [this.rounds.edges, this.rounds.levels]),
    );
    code.load(rounds).op('i32.eqz');
    code.when(() =>
      code.store(instant, () => code.load(instant, 'i64').constant('i64', 1n).op('i64.add'), 'i64'),
    );
    code.repeat(() => {
      code.load(status).i32(NEEDS_ROUND).op('i32.and').op('i32.eqz');
      code.when(() => code.store(rounds, () => code.i32(0)).op('return'));
      code
        .load(status)
        .i32(~(NEEDS_ROUND | STOP))
        .op('i32.and');
      code.when(() => code.op('return'));
      code.update(status, 'and', ~NEEDS_ROUND);
      code.update(rounds, 'add', 1).load(rounds).i32(mostRounds).op('i32.ge_u');
      code.when(() => raise(code, [this.control.flag(TOO_MANY_ROUNDS)]));
      round.emit(code);
      code.indexed('call', this.follow).i32(1);
    });
  }
}
