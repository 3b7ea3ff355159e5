import { hash } from 'node:crypto';
import { readEntries } from '../../../shared/agents/read-entries.ts';
import {
  factsOfUnread,
  readSkillFacts,
  type SkillFacts,
} from '../../../shared/agents/skill-facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { decodeText } from '../../../shared/skill/text-file.ts';
import { findEntry, toData } from '../../../shared/skill/yaml-tree.ts';
import { childPath, readOne, type Backend, type FileInfo } from '../backends/index.ts';
import { refusalToRead } from '../loaders/index.ts';

export type FactsReader = (backend: Backend, file: string, realPath: string) => Promise<SkillFacts>;

async function readUpTo(
  limit: number,
  backend: Backend,
  file: string,
  info: FileInfo | Error | undefined,
): Promise<Uint8Array | null> {
  if (!info || info instanceof Error || refusalToRead(info, limit)) return null;
  return readOne(backend, file).catch(() => null);
}

/** Reads a file again only once it has changed. */
export function createFactsReader(): FactsReader {
  const known = new Map<string, { stamp: string; facts: SkillFacts }>();
  return async (backend, file, realPath) => {
    const [info] = await backend.stat([file]);
    const stamp = info instanceof Error ? undefined : info?.stamp;
    const before = known.get(realPath);
    if (before && before.stamp === stamp) return before.facts;
    const bytes = await readUpTo(LIMITS.skillFileBytes, backend, file, info);
    if (!bytes || stamp === undefined) return factsOfUnread('not-read');
    // The copy frees the file's text, which slices of it would keep alive.
    const facts = {
      ...structuredClone(readSkillFacts(decodeText(bytes))),
      hash: hash('sha256', bytes),
    };
    known.set(realPath, { stamp, facts });
    return facts;
  };
}

/** Whether the skill's `agents/openai.yaml` keeps it for when the user names it. */
export async function forbidsImplicitUse(backend: Backend, folder: string): Promise<boolean> {
  const path = childPath(folder, 'agents/openai.yaml');
  const [info] = await backend.stat([path]);
  const bytes = await readUpTo(LIMITS.frontmatterBytes, backend, path, info);
  if (!bytes) return false;
  const policy = findEntry(readEntries(decodeText(bytes).text).entries, 'policy')?.value;
  const setting =
    policy?.kind === 'map' ? findEntry(policy.entries, 'allow_implicit_invocation') : undefined;
  return setting !== undefined && toData(setting.value) === false;
}
