import { readEntries } from '../../../shared/agents/read-entries.ts';
import {
  factsOfUnread,
  readSkillFacts,
  type SkillFacts,
} from '../../../shared/agents/skill-facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { decodeText, type TextFile } from '../../../shared/skill/text-file.ts';
import { findEntry, toData } from '../../../shared/skill/yaml-tree.ts';
import { childPath } from '../backends/backend-path.ts';
import type { Backend } from '../backends/backend.ts';
import { refusalToRead } from '../loaders/summarize.ts';

export type FactsReader = (backend: Backend, file: string, realPath: string) => Promise<SkillFacts>;

async function readText(backend: Backend, file: string): Promise<TextFile | null> {
  const [bytes] = await backend.read([file]);
  return !bytes || bytes instanceof Error ? null : decodeText(bytes);
}

/** Reads a file again only once it has changed. */
export function createFactsReader(): FactsReader {
  const known = new Map<string, { stamp: string; facts: SkillFacts }>();
  return async (backend, file, realPath) => {
    const [info] = await backend.stat([file]);
    if (!info || info instanceof Error || refusalToRead(info, LIMITS.skillFileBytes))
      return factsOfUnread('not-read');
    const before = known.get(realPath);
    if (before?.stamp === info.stamp) return before.facts;
    const text = await readText(backend, file);
    if (!text) return factsOfUnread('not-read');
    // The copy frees the file's text, which slices of it would keep alive.
    const facts = structuredClone(readSkillFacts(text));
    known.set(realPath, { stamp: info.stamp, facts });
    return facts;
  };
}

/** Whether the skill's `agents/openai.yaml` keeps it for when the user names it. */
export async function forbidsImplicitUse(backend: Backend, folder: string): Promise<boolean> {
  const path = childPath(folder, 'agents/openai.yaml');
  const [info] = await backend.stat([path]);
  if (!info || info instanceof Error || refusalToRead(info, LIMITS.frontmatterBytes)) return false;
  const policy = findEntry(
    readEntries((await readText(backend, path))?.text ?? '').entries,
    'policy',
  )?.value;
  const setting =
    policy?.kind === 'map' ? findEntry(policy.entries, 'allow_implicit_invocation') : undefined;
  return setting !== undefined && toData(setting.value) === false;
}
