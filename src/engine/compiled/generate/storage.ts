import { PAGE_BITS } from '../../pages.ts';
import { bytesFor } from '../heap.ts';
import { type WordNode, ONES } from '../model/graph.ts';
import type { DerivedClock, Domain, AsyncPins, Model, SamplePort, WordWritePort } from '../model/model.ts';
import type { Code } from '../wasm/code.ts';
import { typeFor } from '../wasm/instructions.ts';
import type { OutputBuffer, ControlBlock } from './control.ts';
import { NEEDS_ROUND, STORED_X, JOURNAL_ENTRY_BYTES, STOP } from './control.ts';
import { type Flag, raise } from './flags.ts';
import { appendRun } from './samples.ts';
import type { Slots } from './slots.ts';

/** An emitter for each kind of storage. Each reads only kept nodes and its own state, so all change together. */
export class StorageCode {
  constructor(
    private readonly model: Model,
    private readonly control: ControlBlock,
    private readonly slots: Slots,
  ) {}

  /** Runs `then` if a bit is 1. */
  when(code: Code, bit: WordNode, then: () => void): void {
    if (bit.value === undefined) this.slots.fetch(code, bit).when(then);
    else if (bit.value !== 0n) then();
  }

  checkForX(code: Code, mayStoreX: WordNode): void {
    this.when(code, mayStoreX, () => raise(code, [this.control.flag(STORED_X)]));
  }

  /** Comes after the round's edges, and takes back what they did to bits that were held. */
  setAndReset(code: Code, { state, set, reset, held, heldValue }: AsyncPins, own: Flag): void {
    const { slots } = this;
    const type = typeFor(state.width);
    const fetch = (node: WordNode): Code => slots.fetch(code, node, type);
    const without = (node: WordNode): Code =>
      fetch(node).constant(type, ONES[state.width]).typed(type, 'xor').typed(type, 'and');
    slots.assign(code, state, () => {
      fetch(state);
      without(held);
      fetch(heldValue);
      fetch(held).typed(type, 'and').typed(type, 'or');
      fetch(set).typed(type, 'or');
      without(reset);
    });
    slots.copy(code, heldValue, state);
    slots.assign(code, held, () => {
      fetch(set);
      fetch(reset).typed(type, 'or');
    });
    fetch(held).constant(type, 0n).typed(type, 'ne');
    code.when(() => raise(code, [own]));
  }

  /** `changed` is raised if the memory changes. */
  write(code: Code, port: WordWritePort, changed: readonly Flag[] = []): void {
    const { slots } = this;
    const { address: table, marks } = this.model.memories[port.memory];
    const type = typeFor(port.width);
    slots
      .fetch(code, port.address)
      .i32(Math.log2(bytesFor(port.width)))
      .op('i32.shl');
    const offset = code.hold('i32');
    code.get(offset).access(type, 'load', table);
    slots.fetch(code, port.data, type).typed(type, 'ne');
    code.when(() => {
      this.journal(code, table, offset);
      code.get(offset);
      slots.fetch(code, port.data, type).access(type, 'store', table);
      if (marks !== undefined) {
        code
          .get(offset)
          .i32(PAGE_BITS + 2)
          .op('i32.shr_u')
          .i32(2)
          .op('i32.shl');
        code.i32(1).access('i32', 'store', marks);
      }
      raise(code, [...slots.readersOfTable(table), ...changed]);
    });
  }

  /** A write whose order among its memory's ports matters. If it changes a word, level-triggered ports need another round. */
  orderedWrite(code: Code, port: WordWritePort, own: Flag): void {
    const ports = this.model.orderedWrites.filter(({ memory }) => memory === port.memory);
    const hasLevel = ports.some(({ followsLevel }) => followsLevel);
    const laterPorts = ports.slice(ports.indexOf(port) + 1).filter(({ followsLevel }) => followsLevel);
    this.when(code, port.enable, () => {
      if (port.followsLevel) raise(code, [own]);
      code.i32(0);
      for (const later of laterPorts) {
        this.slots.fetch(code, later.address);
        this.slots.fetch(code, port.address).op('i32.eq');
        this.slots.fetch(code, later.enable).op('i32.and').op('i32.or');
      }
      code.op('i32.eqz').when(() => this.write(code, port, hasLevel ? [this.control.flag(NEEDS_ROUND)] : []));
    });
  }

  /** A buffer holds a whole call's samples of a clock cell; only a derived clock can fill it sooner. */
  sample(code: Code, { cell, data, enable }: SamplePort, mayFill: boolean): void {
    const buffer = this.control.samples.get(cell) as OutputBuffer;
    this.when(code, enable, () => {
      appendRun(code, buffer, this.slots.fetch(code, data, 'i32').hold('i32'), () => code.i32(1));
      if (mayFill) this.stopIfFull(code, buffer);
    });
  }

  /** Runs `edge` if the clock has changed to the domain's level. A second change in an instant raises `glitch`. */
  derivedClock(
    code: Code,
    { clock, level }: Domain,
    derived: DerivedClock,
    glitch: Flag,
    edge: () => void,
  ): void {
    const { slots, control } = this;
    const stamp = (node: WordNode): void => slots.assign(code, node, () => code.load(control.instant, 'i64'));
    const changed = (): void => {
      slots.fetch(code, derived.changedAt).load(control.instant, 'i64').op('i64.eq');
      code.when(() =>
        slots
          .fetch(code, derived.muted)
          .op('i32.eqz')
          .when(() => raise(code, [glitch])),
      );
      stamp(derived.changedAt);
      slots.fetch(code, clock).i32(level).op('i32.eq');
      code.when(() => {
        for (const { takes, clockedAt } of derived.clocked) {
          if (takes.value === undefined) this.when(code, takes, () => stamp(clockedAt));
        }
        edge();
      });
    };
    slots.fetch(code, clock);
    slots.fetch(code, derived.lastLevel).op('i32.ne');
    code.when(() => {
      slots.copy(code, derived.lastLevel, clock);
      code.load(control.poweringOn).op('i32.eqz').when(changed);
    });
  }

  private journal(code: Code, table: number, offset: number): void {
    const { journal } = this.control;
    if (!journal) return;
    code.load(journal.cursor).get(offset).i32(table).op('i32.add').access('i32', 'store', 0);
    code.load(journal.cursor).get(offset).access('i64', 'load', table).access('i64', 'store', 8);
    code.update(journal.cursor, 'add', JOURNAL_ENTRY_BYTES);
    this.stopIfFull(code, journal);
  }

  private stopIfFull(code: Code, { cursor, full }: OutputBuffer): void {
    code.load(cursor).i32(full).op('i32.ge_u');
    code.when(() => raise(code, [this.control.flag(STOP)]));
  }
}
