import { statSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import type { Resolution } from '../../../shared/stack/precedence.ts';
import { attempt } from '../backends/index.ts';
import type { StackView } from '../library/index.ts';
import { tableRecords, type Belonging } from '../operations/index.ts';
import { commitLazily } from '../storage/index.ts';

/**
 * When the oldest copy's folder was made, where the file system says. Times of modification will not
 * do, as unpacking and copying keep old ones.
 */
export function madeAt({ copies }: Resolution): number | undefined {
  const times = copies.flatMap(({ realFolder }) => {
    const stats = realFolder === undefined ? undefined : attempt(() => statSync(realFolder));
    return stats && !(stats instanceof Error) && stats.birthtimeMs > 0 ? stats.birthtimeMs : [];
  });
  return times.length > 0 ? Math.min(...times) : undefined;
}

/** As `madeAt`, and looks only once for each skill of a view. */
export function createMadeAt(): typeof madeAt {
  const known = new WeakMap<Resolution, number | undefined>();
  return (resolution) => {
    if (!known.has(resolution)) known.set(resolution, madeAt(resolution));
    return known.get(resolution);
  };
}

const STILL_OFF = Number.MAX_SAFE_INTEGER;

export interface Sighting {
  firstAt: number;
  /** When it was first seen on again, as it may have been off until then. In the future while it is off. */
  offAt: number | null;
}

/** A skill's sightings, one for each stack. */
export function sightingRecords(database: () => Database, onChange: () => void): Belonging {
  return {
    id: 'usage-sightings',
    keyedBy: 'name',
    isNotCopied: true,
    stackOf: (stack) => stack,
    // No tool had it meanwhile, so it counts as off until it is next seen.
    afterTrash: (items) =>
      new Map([...items].map(([stack, times]) => [stack, [[times].flat()[0], STILL_OFF]])),
    ...tableRecords(
      database,
      {
        get: 'SELECT stack, json_array(first_at, off_at) FROM usage_sightings WHERE name = :key',
        clear: 'DELETE FROM usage_sightings WHERE name = :key',
        add: 'INSERT INTO usage_sightings VALUES (:item, :key, :value ->> 0, :value ->> 1)',
      },
      onChange,
    ),
  };
}

/** Notes the skills that are new or switched off, and gives what is known of each. */
export function noteSightings(database: Database, view: StackView): Map<string, Sighting> {
  const now = Date.now();
  const sightings = new Map(
    database
      .prepare<[string], Sighting & { name: string }>(
        'SELECT name, first_at AS firstAt, off_at AS offAt FROM usage_sightings WHERE stack = ?',
      )
      .all(view.stack.id)
      .map(({ name, ...sighting }) => [name, sighting]),
  );
  const gone = [...sightings.keys()].filter((name) => !view.find(name));
  commitLazily(database, () => {
    for (const name of gone)
      database
        .prepare('DELETE FROM usage_sightings WHERE stack = ? AND name = ?')
        .run(view.stack.id, name);
    for (const { name, winner } of view.resolutions) {
      const isOff = !winner || view.hiddenBy(name) !== null;
      const known = sightings.get(name);
      if (known && isOff === (known.offAt === STILL_OFF)) continue;
      const onAgainAt = known ? now : null;
      const sighting = { firstAt: known?.firstAt ?? now, offAt: isOff ? STILL_OFF : onAgainAt };
      sightings.set(name, sighting);
      database
        .prepare('INSERT OR REPLACE INTO usage_sightings VALUES (?, ?, ?, ?)')
        .run(view.stack.id, name, sighting.firstAt, sighting.offAt);
    }
  });
  return sightings;
}
