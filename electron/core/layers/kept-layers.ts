import { newLayer } from '../../../shared/stack/stack.ts';
import type { Foundation } from '../foundation.ts';

export interface KeptLayer {
  id: string;
  /** What it was first called. */
  name: string;
  skills: number;
}

/** The id of a layer kept in the database is its first name and a random tail. */
const LAYER_ID = /^(.*)-[\da-f]{8}$/s;

/** Every set of skills in the database, so that one whose layer was removed can be added again. */
export async function keptLayers({ database, library }: Foundation): Promise<KeptLayer[]> {
  const ids = database()
    .prepare<[], string>('SELECT DISTINCT layer FROM layer_files')
    .pluck()
    .all();
  const kept: KeptLayer[] = [];
  for (const id of ids) {
    const name = LAYER_ID.exec(id)?.[1];
    if (name === undefined) continue;
    const { copies } = await library.layerView(newLayer(name, { kind: 'database', id }));
    kept.push({ id, name, skills: copies.length });
  }
  return kept;
}
