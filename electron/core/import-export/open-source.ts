import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';
import { userError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { verbatim } from '../../../shared/messages/message.ts';
import { parseSkillFile } from '../../../shared/skill/parse-skill.ts';
import { SKILL_FILE } from '../../../shared/skill/skill.ts';
import type { Origin } from '../curation/index.ts';
import { fetchRepository, isGitUrl } from '../git/index.ts';
import { resolveUserPath } from '../storage/index.ts';
import type { UnpackContext } from './unpack-archive.ts';

export interface OpenedSource {
  /** Where to look for skills. */
  folder: string;
  /** What a skill at the top of `folder` is called if it does not say. */
  name: string;
  origin: Origin;
  /** It is the user's own folder, which may change between the preview and the import. */
  live?: boolean;
  outsideLinks?: string[];
  uncertainNames?: string[];
}

export interface SourceContext extends UnpackContext {
  homeFolder: string;
  env: NodeJS.ProcessEnv;
}

async function openRepository(
  typed: string,
  into: string,
  { env, signal, report }: SourceContext,
): Promise<OpenedSource> {
  const { url, ref, commit, subfolder, folder } = await fetchRepository(typed, into, {
    env,
    signal,
    onProgress: (text) => report(verbatim(text)),
  });
  return {
    folder,
    name: basename(subfolder || url, '.git'),
    origin: { kind: 'git', source: url, ref, commit, subfolder },
  };
}

const openFolder = (folder: string): OpenedSource => ({
  folder,
  name: basename(folder),
  origin: { kind: 'folder', source: folder },
  live: true,
});

/** A SKILL.md stands for its folder only if that has its name: otherwise the folder may be Downloads. */
async function openMarkdown(path: string, into: string): Promise<OpenedSource> {
  const { name } = parseSkillFile(await readFile(path), { folderName: '' });
  if (basename(path) === SKILL_FILE && name === basename(dirname(path)))
    return openFolder(dirname(path));
  await copyFile(path, join(into, SKILL_FILE));
  return { folder: into, name: parse(path).name, origin: { kind: 'file', source: path } };
}

/** Makes a folder, an archive, a lone SKILL.md or a git address readable as a folder. It may fill `into`. */
export async function openSource(
  typed: string,
  into: string,
  context: SourceContext,
): Promise<OpenedSource> {
  await mkdir(into, { recursive: true });
  const path = resolveUserPath(typed.trim(), context.homeFolder);
  const isBareRepository = ['HEAD', 'objects', 'refs'].every((name) =>
    existsSync(join(path, name)),
  );
  if (isBareRepository) return openRepository(path, into, context);
  if (isGitUrl(typed) && !existsSync(path)) return openRepository(typed, into, context);

  const stats = await stat(path);
  if (stats.isDirectory()) return openFolder(path);
  if (!stats.isFile()) throw userError('not-a-file.source', { path });
  if (/\.md$/i.test(path) && stats.size <= LIMITS.skillFileBytes) return openMarkdown(path, into);
  const { unpackArchive } = await import('./unpack-archive.ts');
  return {
    ...(await unpackArchive(path, into, context)),
    folder: into,
    name: parse(path).name,
    origin: { kind: 'file', source: path },
  };
}
