import { type Boundary, emitNodes } from './generate/expressions.ts';
import { inChunks, inDepthOrder } from './generate/partitions.ts';
import { storageInputs } from './model/storage-inputs.ts';
import { FUNCTION_SIZE, sequence, type Fragment } from './generate/fragments.ts';
import type { WordNode } from './model/graph.ts';
import type { Model } from './model/model.ts';
import { PLANES } from './model/signals.ts';
import type { Code } from './wasm/code.ts';
import { typeFor } from './wasm/instructions.ts';
import { WasmModule } from './wasm/module.ts';

const SLOT_BYTES = 8;

/** Works out every node from the state, also those that the program does not need, so that any net can be read. It is compiled on first use. */
export class NodeProbe {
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
  find(node: WordNode): number {
    this.refresh();
    return this.addressOf(node);
  }

  private addressOf({ id }: WordNode): number {
    return this.start + SLOT_BYTES * id;
  }

  refresh(): void {
    if (!this.isCurrent) (this.update ??= this.compile())();
    this.isCurrent = true;
  }

  private compile(): () => void {
    const { signals, states, stored, heap } = this.model;
    const planes = stored.flatMap(({ signal }) => PLANES.map((plane) => signal[plane]));
    const roots = [...new Set(signals.signalOf)].flatMap((signal) => PLANES.map((plane) => signal[plane]));
    const order = inDepthOrder([...roots, ...storageInputs(this.model)], this.nodeCount);
    const boundaryIn = (code: Code): Boundary => ({
      fetch: (node) =>
        code.load(node.op === 'state' ? node.detail : this.addressOf(node), typeFor(node.width)),
      storeOutput: (node, push) => code.store(this.addressOf(node), push, typeFor(node.width)),
      isOutput: () => true,
      isWorthBranch: () => false,
    });
    const copy = (state: WordNode, { storeOutput, fetch }: Boundary): void =>
      storeOutput(state, () => fetch(state));
    const fragments = [
      ...[...new Set([...states.values(), ...planes.filter(({ op }) => op === 'state')])].map(
        (state): Fragment => ({
          size: 1,
          emit: (code) => copy(state, boundaryIn(code)),
        }),
      ),
      ...inChunks(order, FUNCTION_SIZE).map((nodes): Fragment => ({
        size: nodes.length,
        emit: (code) => emitNodes(code, nodes, boundaryIn(code)),
      })),
    ];
    const module = new WasmModule();
    module.export('probe', (code) => sequence(module, 'probe', fragments).emit(code));
    return module.instantiate(heap.memory).probe as () => void;
  }
}
