import { discoverSkills, RESOURCE_FOLDERS } from '../loaders/index.ts';
import type { LayerView } from './stack-view.ts';

/**
 * How many more skills a layer would have with its `nested` option. A scan does not look inside
 * skills, as that takes several times as long, so this is asked for separately.
 * What is inside a delivered copy is not counted: it belongs to the layer that the copy came from.
 */
export async function countInnerSkills(
  { layer, backend, copies }: LayerView,
  delivered: ReadonlySet<string>,
): Promise<number> {
  if (layer.nested) return 0;
  const { found } = await discoverSkills(backend, {
    nested: true,
    exclude: [...layer.exclude, ...RESOURCE_FOLDERS],
  });
  const known = new Set(copies.map(({ file }) => file));
  const leftOut = copies
    .filter(({ path }) => delivered.has(path))
    .map(({ folder }) => `${folder}/`);
  return found.filter(
    ({ file }) => !known.has(file) && !leftOut.some((folder) => file.startsWith(folder)),
  ).length;
}
