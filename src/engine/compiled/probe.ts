import { type Border, emitNodes } from './generate/expressions.ts';
import { inChunks, inDepthOrder } from './generate/partitions.ts';
import { storageInputs } from './generate/program.ts';
import { FUNCTION_SIZE, sequence, type Step } from './generate/steps.ts';
import type { Node } from './model/graph.ts';
import type { Model } from './model/model.ts';
import { PLANES } from './model/signals.ts';
import type { Code } from './wasm/code.ts';
import { typeFor } from './wasm/instructions.ts';
import { Module } from './wasm/module.ts';

const SLOT_BYTES = 8;

/** Works out every node from the state, dead or alive, for whoever wants to look. It is compiled on first use. */
export class Probe {
  readonly nodeCount: number;
  private readonly start: number;
  private update?: () => void;
  private isCurrent = false;

  constructor(private readonly model: Model) {
    this.nodeCount = model.graph.nodes.length;
    this.start = model.heap.allocate(SLOT_BYTES * this.nodeCount);
  }

  /** The state has changed. */
  expire(): void {
    this.isCurrent = false;
  }

  /** Two words for each node. */
  values(): Uint32Array {
    this.refresh();
    return this.model.heap.range(this.start, this.start + SLOT_BYTES * this.nodeCount);
  }

  /** Where a node's present value is. */
  find(node: Node): number {
    this.refresh();
    return this.addressOf(node);
  }

  private addressOf({ id }: Node): number {
    return this.start + SLOT_BYTES * id;
  }

  private refresh(): void {
    if (!this.isCurrent) (this.update ??= this.compile())();
    this.isCurrent = true;
  }

  private compile(): () => void {
    const { signals, states, heap } = this.model;
    const roots = [...new Set(signals.signalOf)].flatMap((signal) => PLANES.map((plane) => signal[plane]));
    const order = inDepthOrder([...roots, ...storageInputs(this.model)], this.nodeCount);
    const borderIn = (code: Code): Border => ({
      fetch: (node) =>
        code.load(node.op === 'state' ? node.detail : this.addressOf(node), typeFor(node.width)),
      handOn: (node, push) => code.store(this.addressOf(node), push, typeFor(node.width)),
      leaves: () => true,
      isWorthBranch: () => false,
    });
    const copy = (state: Node, { handOn, fetch }: Border): void => handOn(state, () => fetch(state));
    const steps = [
      ...[...states.values()].map((state): Step => ({
        size: 1,
        emit: (code) => copy(state, borderIn(code)),
      })),
      ...inChunks(order, FUNCTION_SIZE).map((nodes): Step => ({
        size: nodes.length,
        emit: (code) => emitNodes(code, nodes, borderIn(code)),
      })),
    ];
    const module = new Module();
    module.export('probe', (code) => sequence(module, 'probe', steps).emit(code));
    return module.instantiate(heap.memory).probe as () => void;
  }
}
