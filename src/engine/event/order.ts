import type { Cell, Net, Netlist } from '../../netlist/cells.ts';

/** In `Step.bit`: all of the cell's output at once. */
export const WHOLE = -1;

/** What is evaluated at a time: a cell, or one bit of it. */
export interface Step {
  readonly index: number;
  readonly cell: Cell;
  readonly bit: number;
  readonly inputs: readonly Net[];
}

/** A step, or the steps of a loop in the order of their cells. */
export type Unit = Step | Step[];

const SOURCES = new Set(['constant', 'input', 'clock', 'register', 'latch', 'write', 'sample']);
const ALWAYS_BY_BIT = new Set(['and', 'or', 'xor', 'delay']);

/** The nets that one bit of a cell's output depends on. */
function inputsOfBit(cell: Cell, bit: number): Net[] {
  switch (cell.kind) {
    case 'and':
    case 'or':
    case 'xor':
    case 'resolve':
    case 'delay':
      return cell.inputs.map((bus) => bus[bit]);
    case 'tristate':
      return [cell.inputs[0][bit], cell.inputs[1][0]];
    case 'mux':
      return [...cell.inputs[0], ...cell.inputs.slice(1).map((bus) => bus[bit])];
    case 'add':
    case 'subtract':
      return cell.inputs.flatMap((bus) => bus.slice(0, bit + 1));
    default:
      return cell.inputs.flat();
  }
}

function stepsOf({ cells }: Netlist, split: ReadonlySet<number>): Step[] {
  const steps: Step[] = [];
  cells.forEach((cell, index) => {
    if (SOURCES.has(cell.kind)) return;
    if (cell.out.length > 1 && !ALWAYS_BY_BIT.has(cell.kind) && !split.has(index)) {
      steps.push({ index, cell, bit: WHOLE, inputs: cell.inputs.flat() });
    } else {
      for (let bit = 0; bit < cell.out.length; bit++)
        steps.push({ index, cell, bit, inputs: inputsOfBit(cell, bit) });
    }
  });
  return steps;
}

/** Tarjan's strongly connected components, without recursion. A unit comes after all that drive it. */
export function unitsOf(steps: readonly Step[], netCount: number, throughDelays: boolean): Unit[] {
  const drivers = new Int32Array(netCount).fill(-1);
  steps.forEach(({ cell, bit }, step) => {
    if (bit === WHOLE) for (const net of cell.out) drivers[net] = step;
    else if (throughDelays || cell.kind !== 'delay') drivers[cell.out[bit]] = step;
  });

  const DONE = 2 ** 31 - 1;
  const [found, lowest, nextInput] = [0, 0, 0].map(() => new Int32Array(steps.length));
  const units: Unit[] = [];
  const open: number[] = [];
  const path: number[] = [];
  let count = 0;
  const enter = (step: number): void => {
    found[step] = lowest[step] = ++count;
    open.push(step);
    path.push(step);
  };
  const close = (step: number): void => {
    const members = open.splice(open.lastIndexOf(step)).sort((a, b) => a - b);
    for (const member of members) lowest[member] = DONE;
    const loops = members.length > 1 || steps[step].inputs.some((net) => drivers[net] === step);
    units.push(loops ? members.map((member) => steps[member]) : steps[step]);
  };

  for (let root = 0; root < steps.length; root++) {
    if (found[root] === 0) enter(root);
    while (path.length > 0) {
      const step = path[path.length - 1];
      const { inputs } = steps[step];
      if (nextInput[step] === inputs.length) {
        path.pop();
        if (lowest[step] === found[step]) close(step);
        continue;
      }
      const driver = drivers[inputs[nextInput[step]]];
      if (driver >= 0 && found[driver] === 0) {
        enter(driver);
      } else {
        if (driver >= 0) lowest[step] = Math.min(lowest[step], lowest[driver]);
        nextInput[step]++;
      }
    }
  }
  return units;
}

/** The logic in topological order. A word-wide cell that seems to lie on a loop is taken bit by bit. */
export function orderLogic(netlist: Netlist, throughDelays: boolean): Unit[] {
  const order = (split: ReadonlySet<number>): Unit[] =>
    unitsOf(stepsOf(netlist, split), netlist.netCount, throughDelays);
  const units = order(new Set());
  const words = units.flatMap((unit) => (Array.isArray(unit) ? unit.filter(({ bit }) => bit === WHOLE) : []));
  return words.length > 0 ? order(new Set(words.map(({ index }) => index))) : units;
}
