import { FLOATING, HIGH, type Level, LOW, UNKNOWN } from '../../base/bits.ts';
import type { Bus, Cell, GateCell, MuxCell, Net, ResolveCell } from '../../netlist/cells.ts';

export type LevelOf = (net: Net) => Level;

function unknownAmong(nets: Bus, levelOf: LevelOf): Net[] {
  return nets.filter((net) => levelOf(net) >= UNKNOWN);
}

function gateCauses({ kind, inputs }: GateCell, bit: number, levelOf: LevelOf): Bus {
  const nets = inputs.map((bus) => bus[bit]);
  const deciding = kind === 'xor' ? [] : nets.filter((net) => levelOf(net) === (kind === 'and' ? LOW : HIGH));
  return deciding.length > 0 ? deciding : nets;
}

function muxCauses({ inputs: [select, ...choices] }: MuxCell, bit: number, levelOf: LevelOf): Bus {
  if (unknownAmong(select, levelOf).length > 0) return [...select, ...choices.map((choice) => choice[bit])];
  const chosen = choices.at(select.reduceRight((sum, net) => sum * 2 + levelOf(net), 0));
  return chosen ? [chosen[bit], ...select] : select;
}

function resolveCauses({ inputs, strong }: ResolveCell, bit: number, levelOf: LevelOf): Bus {
  const nets = inputs.map((bus) => bus[bit]);
  const driving = nets.slice(0, strong).filter((net) => levelOf(net) !== FLOATING);
  // A pull decides only because every driver is off.
  return driving.length > 0 ? driving : nets;
}

function readNets(cell: Cell, bit: number, levelOf: LevelOf): Bus {
  switch (cell.kind) {
    case 'and':
    case 'or':
    case 'xor':
      return gateCauses(cell, bit, levelOf);
    case 'mux':
      return muxCauses(cell, bit, levelOf);
    case 'resolve':
      return resolveCauses(cell, bit, levelOf);
    case 'delay':
      return [cell.inputs[0][bit]];
    case 'tristate':
      return levelOf(cell.inputs[1][0]) === LOW ? cell.inputs[1] : [cell.inputs[0][bit], ...cell.inputs[1]];
    case 'add':
    case 'subtract':
      return cell.inputs.flatMap((bus) => bus.slice(0, bit + 1));
    case 'register':
    case 'latch': {
      const held = cell.inputs
        .slice(-2)
        .map((bus) => bus[bit])
        .filter((net) => levelOf(net) !== LOW);
      if (held.length > 0) return held;
      const pins = [cell.inputs[0][bit], ...cell.inputs.slice(1, -2).flat()];
      const isOpen = cell.kind === 'latch' && levelOf(cell.inputs[1][0]) !== LOW;
      if (isOpen) return pins;
      return levelOf(cell.out[bit]) === UNKNOWN ? unknownAmong(pins, levelOf) : [];
    }
    default:
      return cell.inputs.flat();
  }
}

/** The nets whose present values decide one output bit of a cell. For an X, only those that brought it. */
export function causesOf(cell: Cell, bit: number, levelOf: LevelOf): Bus {
  const nets = readNets(cell, bit, levelOf);
  return levelOf(cell.out[bit]) === UNKNOWN ? unknownAmong(nets, levelOf) : nets;
}
