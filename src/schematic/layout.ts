import type { Point, Rect } from '../base/geometry.ts';
import type { Problem } from '../base/problems.ts';
import type { Circuit, Sheet } from '../document/circuit.ts';
import { completeDrawing, type Drawn, MOST_WIRED_PARTS, needsLayout } from './complete.ts';
import { layOutDiagram } from './diagram/layout.ts';
import { applyArrangement, freeCorner, unplacedParts } from './layout/apply.ts';
import { alone, type Arrangement, extentOf } from './layout/arrangement.ts';
import { clustersIn, compose } from './layout/compose.ts';
import { arrangeInLayers, type LayoutEngine, loadElk } from './layout/elk.ts';
import { type LayoutPlan, planLayout } from './layout/plan.ts';
import { pinsToLabel } from './layout/review.ts';
import { sceneOf } from './scene.ts';

export { type LayoutEngine, loadElk };

async function arrangeClusters(plan: LayoutPlan, elk?: LayoutEngine): Promise<Arrangement[]> {
  const arranged: Arrangement[] = [];
  for (const cluster of clustersIn(plan)) {
    const isSingle = cluster.links.length === 0;
    arranged.push(
      isSingle ? alone(cluster.blocks[0]) : await arrangeInLayers(cluster, elk ?? (await loadElk())),
    );
  }
  return arranged;
}

/**
 * Like `completeDrawing`, but the parts without `at` are laid out by elkjs, below the rest unless `cornerFor` says where.
 * elkjs is loaded only if it is needed and none is given.
 */
export async function layOutSheet(
  circuit: Circuit,
  sheet: Sheet,
  elk?: LayoutEngine,
  cornerFor?: (extent: Rect) => Point,
): Promise<Drawn> {
  if (!needsLayout(sheet)) return completeDrawing(circuit, sheet);
  if (sheet.machine) return { sheet: await layOutDiagram(sheet, elk ?? (await loadElk())), problems: [] };
  if (sheet.parts.filter((part) => !part.at).length > MOST_WIRED_PARTS)
    return completeDrawing(circuit, sheet);
  const scene = sceneOf(circuit, sheet);
  const unplaced = unplacedParts(scene);
  let plan = planLayout(scene, unplaced);
  let clusters = await arrangeClusters(plan, elk);
  const labelledPins = new Set(clusters.flatMap(pinsToLabel));
  if (labelledPins.size > 0) {
    plan = planLayout(scene, unplaced, { labelledPins });
    clusters = await arrangeClusters(plan, elk);
  }
  const arrangement = compose(clusters);
  return applyArrangement(
    circuit,
    sheet,
    plan,
    arrangement,
    cornerFor?.(extentOf(arrangement)) ?? freeCorner(scene),
  );
}

/** `layOutSheet` for every sheet. */
export async function layOutCircuit(
  circuit: Circuit,
  elk?: LayoutEngine,
): Promise<{ circuit: Circuit; problems: Problem[] }> {
  const drawn: Drawn[] = [];
  for (const sheet of circuit.sheets) drawn.push(await layOutSheet(circuit, sheet, elk));
  const sheets = drawn.map(({ sheet }) => sheet);
  const isSame = sheets.every((sheet, index) => sheet === circuit.sheets[index]);
  return {
    circuit: isSame ? circuit : { ...circuit, sheets },
    problems: drawn.flatMap(({ problems }) => problems),
  };
}
