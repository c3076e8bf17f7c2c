import type { Session } from './session.ts';

const MOST_INSTANTS = 100_000;

/** Runs a circuit without clocks until its delays have run out; false if it does not come to rest. */
export function runToRest(session: Session): boolean {
  for (let instants = 0; instants < MOST_INSTANTS; instants++) {
    const next = session.nextEventTime();
    if (next === undefined) return true;
    session.advance(next);
  }
  return false;
}
