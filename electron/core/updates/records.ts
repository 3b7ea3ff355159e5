import { basename } from 'node:path';
import { z } from 'zod';
import type { SkillSource } from '../../../shared/import-export/source.ts';
import { messageSchema } from '../../../shared/messages/message-schema.ts';
import { SKILL_FILE, type SkillCopy } from '../../../shared/skill/skill.ts';
import { attempt } from '../backends/index.ts';
import type { Curation, Origin } from '../curation/index.ts';
import type { Foundation } from '../foundation.ts';
import {
  IMPORT_RECORD,
  sourceVersionSchema,
  type ImportExport,
  type Installation,
} from '../import-export/index.ts';
import { tableRecords, type Belonging, type Items } from '../operations/index.ts';

/** The version that a skill was imported at or last updated to, from which a merge starts. */
const importedSchema = sourceVersionSchema.partial({ files: true }).extend({
  updatedAt: z.number().optional(),
  /** The version before, if the skill got this one with no update, and so may lose it with no Undo. */
  earlier: sourceVersionSchema.optional(),
  /** For a skill that `npx skills` installed: its entry in the lock file. */
  lock: z.object({ name: z.string(), hashes: z.array(z.string()), stamp: z.string() }).optional(),
});

/** What the last check found. After a failure, `latest` is from the check before it. */
const checkedSchema = z.object({
  at: z.number(),
  latest: sourceVersionSchema.optional(),
  /** `latest` is not from what the skill follows: the user only asked to see it. */
  isOtherVersion: z.boolean().optional(),
  failure: z
    .object({ code: z.string(), message: messageSchema, nextStep: messageSchema.optional() })
    .optional(),
});

/** A check and an update write different items, so that finding an update never stands in the way of Undo. */
const upstreamSchema = z.object({ imported: importedSchema, checked: checkedSchema.optional() });

export type Imported = z.infer<typeof importedSchema>;
export type Upstream = z.infer<typeof upstreamSchema>;

export interface UpstreamRecords {
  belonging: Belonging;
  /** `folder` is the skill's real location. Its `copy` helps to find a lock file beside a link. */
  of(folder: string, copy?: SkillCopy): Upstream | null;
  put(folder: string, upstream: Upstream): void;
  /** The real locations of the skills that have been checked. */
  checked(): Set<string>;
}

/** The first release recorded only an origin. For a file dropped on the window, that holds a bare name. */
function sourceInOrigin({ kind, source, ref, commit, subfolder = '' }: Origin): SkillSource | null {
  const location = { address: source, path: subfolder };
  if (kind === 'git') return { ...location, kind, ref, version: commit };
  if (kind !== 'folder' && kind !== 'file') return null;
  return { ...location, kind: /^([a-z]:)?[\\/]/i.test(source) ? kind : 'dropped' };
}

function fromLockFile({ name, source, hashes, stamp }: Installation): Upstream {
  return { imported: { source, name, lock: { name, hashes, stamp } } };
}

const toItems = (upstream: Upstream | null): Items =>
  new Map(Object.entries(upstream ?? {}).filter(([, value]) => value !== undefined));

/**
 * A skill without a record of its own gets one from its origin or from a lock file. The belonging
 * gives that too, so a rename stores it before the lock file's name stops fitting.
 */
export function createUpstreamRecords({
  database,
  topics,
  curation,
  importExport,
}: Foundation & { curation: Curation; importExport: ImportExport }): UpstreamRecords {
  const table = tableRecords(
    database,
    {
      get: 'SELECT item, value FROM upstreams WHERE skill = :key',
      clear: 'DELETE FROM upstreams WHERE skill = :key',
      add: 'INSERT INTO upstreams VALUES (:key, :item, :value)',
    },
    () => topics.announce('updates'),
  );

  const of: UpstreamRecords['of'] = (folder, copy) => {
    const stored = upstreamSchema.safeParse(Object.fromEntries(table.get(folder))).data;
    const lock = stored?.imported.lock;
    if (stored && !lock) return stored;
    const origin = stored ? null : curation.originAt(folder);
    if (origin) {
      const source = sourceInOrigin(origin);
      const name = basename(source?.path || folder);
      return source && { imported: { source, name } };
    }
    // The skill's source line reports a lock file that cannot be read.
    const found = attempt(() => importExport.installation(copy ?? { realFolder: folder }));
    const installed = found instanceof Error ? null : found;
    const isReinstalled = installed?.name === lock?.name && installed?.stamp !== lock?.stamp;
    return stored && !isReinstalled ? stored : installed && fromLockFile(installed);
  };

  const foldersWith = (item: string): Set<string> =>
    new Set(
      database()
        .prepare<[string], string>('SELECT skill FROM upstreams WHERE item = ?')
        .pluck()
        .all(item),
    );

  return {
    of,
    belonging: {
      ...table,
      id: IMPORT_RECORD.kind,
      keyedBy: 'realFolder',
      subjectOf: (folder) => basename(folder),
      get: (folder) => toItems(of(folder)),
      traces: {
        folders: () => foldersWith(IMPORT_RECORD.item),
        lastSeen: (folder) => of(folder)?.imported.files?.find(({ path }) => path === SKILL_FILE),
      },
    },
    put: (folder, upstream) => table.set(new Map([[folder, toItems(upstream)]])),
    checked: () => foldersWith('checked'),
  };
}
