import type { Netlist } from '../netlist/cells.ts';
import type { Engine, EngineChoice, EngineListener, EngineState } from './engine.ts';
import { EventEngine } from './event/event-engine.ts';

/** Powers a netlist on, or takes it up at `state`. */
export async function startEngine(
  netlist: Netlist,
  _choice: EngineChoice,
  listener: EngineListener,
  state?: EngineState,
): Promise<Engine> {
  return new EventEngine(netlist, listener, state);
}
