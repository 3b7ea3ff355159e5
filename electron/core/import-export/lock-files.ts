import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { errorMessage, userError } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import type { SkillCopy } from '../../../shared/skill/skill.ts';
import { decodeText } from '../../../shared/skill/text-file.ts';
import type { Origin } from '../curation/index.ts';
import { withoutLogin } from '../git/index.ts';
import { pathWithin, realPathOf } from '../storage/index.ts';

const text = z.string().optional().catch(undefined);
const entrySchema = z.object({
  source: z.string(),
  sourceUrl: text,
  ref: text,
  skillPath: text,
  installedAt: text,
});

/** Installers put a skill in `skills/NAME` or `.agent/skills/NAME`, under a project or the home folder. */
function lockFilesFor(folder: string, homeFolder: string): string[] {
  const parent = dirname(folder);
  if (basename(parent) !== 'skills') return [];
  const projects = [dirname(parent), dirname(dirname(parent))].map((project) =>
    join(project, 'skills-lock.json'),
  );
  const isPersonal = [homeFolder, realPathOf(homeFolder)].some((home) =>
    /^\.[^/]+\/([^/]+\/)?skills$/.test(pathWithin(home, parent) ?? ''),
  );
  return isPersonal ? [join(homeFolder, '.agents', '.skill-lock.json'), ...projects] : projects;
}

function entriesOf(lockFile: string): Map<string, unknown> {
  try {
    const { skills } = z
      .object({ skills: z.unknown() })
      .parse(JSON.parse(decodeText(readFileSync(lockFile)).text));
    return new Map(Object.entries(skills ?? {}));
  } catch (error) {
    const reason =
      error instanceof z.ZodError ? message('lock-file-unreadable.no-skills') : errorMessage(error);
    throw userError('lock-file-unreadable', { lockFile, reason });
  }
}

/** What another installer's lock file says about a copy on disk. These files are only ever read. */
export function originInLockFiles(
  { name, path, realFolder }: SkillCopy,
  homeFolder: string,
): Origin | null {
  if (realFolder === undefined) return null;
  const candidates = new Set(
    [dirname(path), realFolder].flatMap((folder) => lockFilesFor(folder, homeFolder)),
  );
  for (const lockFile of [...candidates].filter((candidate) => existsSync(candidate))) {
    const entries = entriesOf(lockFile);
    const { data: entry } = entrySchema.safeParse(
      entries.get(name) ?? entries.get(basename(realFolder)),
    );
    if (!entry) continue;
    const at = Date.parse(entry.installedAt ?? '') || undefined;
    return {
      kind: 'lock-file',
      source: withoutLogin(entry.sourceUrl ?? entry.source),
      ref: entry.ref,
      subfolder: entry.skillPath,
      at,
      lockFile,
    };
  }
  return null;
}
