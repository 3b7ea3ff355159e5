import { basename, join } from 'node:path';
import type { FoundFile } from '../../../shared/agents/build-view.ts';
import type { Case } from '../../../shared/agents/cases.ts';
import { applying } from '../../../shared/agents/skill-facts.ts';
import { errorMessage } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import { compareText } from '../../../shared/stack/precedence.ts';
import { asError, childPath, createFilesystemBackend, type Entry } from '../backends/index.ts';
import { isSkillFileName } from '../skill-files/index.ts';
import { forbidsImplicitUse, type FactsReader } from './facts-reader.ts';

interface Folder {
  path: string;
  real: string;
  depth: number;
  /** Those that it hands down to all inside it. */
  cases: Case[];
}

export interface Found {
  files: FoundFile[];
  notes: Message[];
}

/** Markdown that people keep beside their skills, and do not mean as one. */
const NOT_A_SKILL = /^(?:readme|licen[cs]e|changelog|contributing|agents|claude|gemini|index)[.-]/i;

/** Where an agent keeps its built-in skills, which is a root of its own. */
const BUILT_IN_FOLDER = '.system';

function skillFileAmong(entries: readonly Entry[]): Entry | undefined {
  const files = entries.filter(({ name, kind }) => kind !== 'folder' && isSkillFileName(name));
  return files.find(({ name }) => name === SKILL_FILE) ?? files[0];
}

/**
 * All that any agent might take for a skill under `root`, with how each lies. Unlike the library's
 * scan it skips nothing, as agents differ in what they skip.
 */
export async function findFiles(root: string, readFacts: FactsReader): Promise<Found> {
  const backend = createFilesystemBackend(root);
  const found: Found = { files: [], notes: [] };
  const queue: Folder[] = [{ path: '', real: await backend.realPath(''), depth: 0, cases: [] }];
  const entered = new Set<string>();

  async function add(folder: Folder, entry: Entry, folderName: string, own: Case[]): Promise<void> {
    const file = childPath(folder.path, entry.name);
    const dangling = entry.kind === 'broken-link';
    const realPath =
      entry.linked && !dangling ? await backend.realPath(file) : join(folder.real, entry.name);
    const facts = await readFacts(backend, file, realPath);
    const cases = [
      ...applying([['dangling-link', dangling]]),
      ...own,
      ...folder.cases,
      ...applying([['linked-file', entry.linked === true]]),
    ];
    found.files.push({
      path: backend.locate(file),
      realPath,
      skill: facts.name ?? folderName,
      folderName,
      depth: folder.depth,
      cases,
      facts,
    });
  }

  async function descend(folder: Folder, { name, linked }: Entry, isSkill: boolean): Promise<void> {
    const path = childPath(folder.path, name);
    const own = applying([
      ['in-node-modules', name === 'node_modules'],
      ['inside-skill', isSkill && folder.depth > 0],
      ['dot-folder', name.startsWith('.')],
      ['linked-folder', linked === true],
    ]);
    const real = linked ? await backend.realPath(path) : join(folder.real, name);
    queue.push({
      path,
      real,
      depth: folder.depth + 1,
      cases: [...new Set([...own, ...folder.cases])],
    });
  }

  async function visit(folder: Folder): Promise<void> {
    const entries = (await backend.list(folder.path)).sort((left, right) =>
      compareText(left.name, right.name),
    );
    const skillFile = skillFileAmong(entries);
    if (skillFile) {
      const explicitOnly =
        entries.some(({ name }) => name === 'agents') &&
        (await forbidsImplicitUse(backend, folder.path));
      const own = applying([
        ['file-name', skillFile.name !== SKILL_FILE],
        ['root-file', folder.depth === 0],
        ['explicit-only', explicitOnly],
      ]);
      await add(folder, skillFile, basename(backend.locate(folder.path)), own);
    }
    // A folder reached again through a link may be a skill again, but is not walked again.
    if (entered.has(folder.real) || folder.depth >= LIMITS.scanDepth) return;
    entered.add(folder.real);

    for (const entry of entries) {
      const { name, kind } = entry;
      if (kind === 'folder') {
        if (name !== '.git' && childPath(folder.path, name) !== BUILT_IN_FOLDER)
          await descend(folder, entry, skillFile !== undefined);
      } else if (folder.depth === 0 && entry !== skillFile) {
        if (kind === 'broken-link') await add(folder, entry, name, []);
        else if (name.endsWith('.md') && !NOT_A_SKILL.test(name))
          await add(folder, entry, basename(name, '.md'), ['loose-file']);
      }
    }
  }

  for (const [count, folder] of queue.entries()) {
    if (count >= LIMITS.scanFolders) {
      found.notes.push(message('agent-note.too-many-folders', { root, limit: LIMITS.scanFolders }));
      break;
    }
    const failure = await visit(folder).catch(asError);
    if (failure)
      found.notes.push(message('agent-note.folder-unreadable', { cause: errorMessage(failure) }));
  }
  return found;
}
