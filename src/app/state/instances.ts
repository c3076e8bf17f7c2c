import { type Circuit, findSheet, placedSheet, type Sheet } from '../../document/circuit.ts';

/** The sheet that some subcircuit ids lead to from the main sheet. */
export function sheetAt(circuit: Circuit, path: readonly string[]): Sheet | undefined {
  return path.reduce<Sheet | undefined>((sheet, id) => {
    const part = sheet?.parts.find((each) => each.id === id);
    const name = part && placedSheet(part);
    return name === undefined ? undefined : findSheet(circuit, name);
  }, circuit.sheets[0]);
}

/** For each sheet that the main sheet leads to, the path of one of its outermost instances. */
export function firstPaths(circuit: Circuit): Map<string, readonly string[]> {
  const paths = new Map<string, readonly string[]>([[circuit.sheets[0].name, []]]);
  for (const [name, path] of paths) {
    for (const part of findSheet(circuit, name)?.parts ?? []) {
      const inner = placedSheet(part);
      if (inner !== undefined && !paths.has(inner)) paths.set(inner, [...path, part.id]);
    }
  }
  return paths;
}
