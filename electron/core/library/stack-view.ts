import type { Problem } from '../../../shared/skill/problem.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import {
  resolveCopies,
  visibilityCheck,
  type HiddenBy,
  type Resolution,
} from '../../../shared/stack/precedence.ts';
import type { Layer, Stack } from '../../../shared/stack/stack.ts';
import type { Backend } from '../backends/index.ts';

export interface LayerView {
  layer: Layer;
  backend: Backend;
  copies: SkillCopy[];
  /** Those of the layer itself; each copy carries its own. */
  problems: Problem[];
}

/** A stack at one moment. The library gives the same object until something in it changes. */
export interface StackView {
  stack: Stack;
  /** The layers that are switched on, lowest first. */
  layers: LayerView[];
  /** Every name, sorted, hidden and broken ones included. */
  resolutions: Resolution[];
  find: (name: string) => Resolution | undefined;
  hiddenBy: (name: string) => HiddenBy | null;
}

export function createStackView(stack: Stack, layers: LayerView[]): StackView {
  const resolutions = resolveCopies(layers.map(({ copies }) => copies));
  let byName: Map<string, Resolution> | undefined;
  return {
    stack,
    layers,
    resolutions,
    find: (name) =>
      (byName ??= new Map(resolutions.map((resolution) => [resolution.name, resolution]))).get(
        name,
      ),
    hiddenBy: visibilityCheck(stack),
  };
}

/** Everything met while scanning, layer by layer. */
export function problemsOf({ layers }: StackView): Problem[] {
  return layers.flatMap(({ problems, copies }) => [
    ...problems,
    ...copies.flatMap((copy) => copy.problems),
  ]);
}

export function backendOf({ layers }: StackView, copy: SkillCopy): Backend {
  const found = layers.find(({ layer }) => layer.name === copy.layer);
  if (!found) throw new Error(`${copy.path} is not in this stack.`);
  return found.backend;
}
