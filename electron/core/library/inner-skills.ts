import { discoverSkills, RESOURCE_FOLDERS } from '../loaders/index.ts';
import type { LayerView } from './stack-view.ts';

/**
 * How many more skills a layer would have with its `nested` option. A scan does not look inside
 * skills, as that takes several times as long, so this is asked for separately.
 */
export async function countInnerSkills({ layer, backend, copies }: LayerView): Promise<number> {
  if (layer.nested) return 0;
  const { found } = await discoverSkills(backend, {
    nested: true,
    exclude: [...layer.exclude, ...RESOURCE_FOLDERS],
  });
  const known = new Set(copies.map(({ file }) => file));
  return found.filter(({ file }) => !known.has(file)).length;
}
