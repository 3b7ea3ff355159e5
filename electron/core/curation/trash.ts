import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { SkillstackError } from '../../../shared/errors.ts';
import type { Layer } from '../../../shared/stack/stack.ts';
import {
  attempt,
  createDatabaseBackend,
  createFilesystemBackend,
  lastSegment,
} from '../backends/index.ts';
import { inside, isTaken, type Place } from '../skill-files/index.ts';

/** No layer has this id: theirs come from the stack, and hold no space. */
const DATABASE_TRASH = 'the trash';

export interface TrashItem {
  id: string;
  at: number;
  name: string;
  /** A `link` is a linked skill: what it leads to was left where it is. */
  kind: 'skill' | 'link' | 'file';
  reason: 'deleted' | 'replaced' | 'moved' | 'undone';
  layer: Layer;
  /** Where it was within the layer. */
  path: string;
}

/** Things in the trash are moved there whole, never rebuilt from a list of their files. */
export interface Trash {
  /** Call it before the move, so that a kill can never leave something here unlisted. */
  enter(item: Omit<TrashItem, 'id' | 'at'>): TrashItem;
  placeOf(item: TrashItem): Place;
  /** Newest first. */
  list(): Promise<TrashItem[]>;
  get(id: string): Promise<TrashItem>;
  /** For good. */
  erase(item: TrashItem): Promise<void>;
}

type Row = Omit<TrashItem, 'layer'> & { layer: string };
const fromRow = (row: Row): TrashItem => ({ ...row, layer: JSON.parse(row.layer) as Layer });

export function createTrash(database: () => Database, dataFolder: string): Trash {
  function slotOf({ id, layer }: TrashItem): Place {
    return layer.source.kind === 'database'
      ? {
          backend: createDatabaseBackend(database, DATABASE_TRASH),
          databaseId: DATABASE_TRASH,
          path: id,
        }
      : { backend: createFilesystemBackend(join(dataFolder, 'trash')), path: id };
  }
  const placeOf = (item: TrashItem): Place => inside(slotOf(item), lastSegment(item.path));

  return {
    placeOf,
    enter(given) {
      const item = { ...given, id: randomUUID(), at: Date.now() };
      database()
        .prepare('INSERT INTO trash VALUES (@id, @at, @name, @kind, @reason, @layer, @path)')
        .run({ ...item, layer: JSON.stringify(item.layer) });
      return item;
    },
    async list() {
      const items = database()
        .prepare<[], Row>('SELECT * FROM trash ORDER BY rowid DESC')
        .all()
        .map(fromRow);
      const arrived = await Promise.all(items.map((item) => isTaken(placeOf(item))));
      return items.filter((_, index) => arrived[index]);
    },
    async get(id) {
      const row = database().prepare<[string], Row>('SELECT * FROM trash WHERE id = ?').get(id);
      if (row && (await isTaken(placeOf(fromRow(row))))) return fromRow(row);
      throw new SkillstackError(
        'not-in-trash',
        'That is no longer in the trash: it was put back, or the trash was emptied.',
      );
    },
    async erase(item) {
      const slot = slotOf(item);
      await slot.backend.remove(slot.path);
      // On a full disk the row may have to stay. Without its files it is never listed.
      attempt(() => database().prepare('DELETE FROM trash WHERE id = ?').run(item.id));
    },
  };
}
