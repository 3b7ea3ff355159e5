import { existsSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { applyEdits, modify, parse, type JSONPath } from 'jsonc-parser';
import { errorCode, userError } from '../../../shared/errors.ts';
import { encodeText, type TextFile } from '../../../shared/skill/text-file.ts';
import type { Layer, Stack } from '../../../shared/stack/stack.ts';
import { withoutLogin } from '../git/index.ts';
import { pathWithin } from '../storage/index.ts';
import { folderOfStackFile, readStackText } from './read-stack-file.ts';
import { parseStackFile, type StackFile, type StackFileLayer } from './stack-file-format.ts';

function portablePath(path: string, folder: string, homeFolder: string): string {
  const way = relative(folder, path).split(sep).join('/');
  if (pathWithin(folder, path) !== null) return way ? `./${way}` : '.';
  // A folder such as ~/.claude/skills is each teammate's own, wherever they keep the project.
  const inHome = pathWithin(homeFolder, path);
  return inHome?.startsWith('.') ? `~/${inHome}` : way;
}

/** What is left undefined is a default, and stays out of the file. */
function entryOf(
  { name, source, ...options }: Layer,
  folder: string,
  homeFolder: string,
): StackFileLayer[] {
  if (source.kind === 'database') return [];
  const portable = (path: string): string => portablePath(path, folder, homeFolder);
  const git = source.kind === 'git' && {
    url: isAbsolute(source.url) ? portable(source.url) : withoutLogin(source.url),
    ref: source.ref || undefined,
    commit: source.commit,
    subfolder: source.subfolder || undefined,
  };
  return [
    {
      name,
      path: source.kind === 'folder' ? portable(source.path) : undefined,
      git: git || undefined,
      enabled: options.enabled ? undefined : false,
      exclude: options.exclude.length > 0 ? options.exclude : undefined,
      nested: options.nested || undefined,
      readOnly: (options.readOnly && !git) || undefined,
    },
  ];
}

/** Layers kept in the database are left out, since no teammate could reach them. */
export function fileOfStack(
  { name, layers, allow, block }: Stack,
  path: string,
  homeFolder: string,
): StackFile {
  return {
    version: 1,
    name,
    layers: layers.flatMap((layer) => entryOf(layer, folderOfStackFile(path), homeFolder)),
    allow,
    block,
  };
}

function sameShape(left: object, right: object): boolean {
  if (!Array.isArray(left) || !Array.isArray(right))
    return Array.isArray(left) === Array.isArray(right);
  const names = (items: unknown[]): unknown[] =>
    items.map((item) => (item instanceof Object ? Reflect.get(item, 'name') : item));
  return isDeepStrictEqual(names(left), names(right));
}

/** Changes only the values that differ, so comments and other keys stay and a review is short. */
function patch(text: string, at: JSONPath, old: unknown, wanted: unknown): string {
  if (typeof old === 'object' && old && wanted instanceof Object && sameShape(old, wanted)) {
    return Object.entries(wanted).reduce(
      (patched, [key, value]) =>
        patch(
          patched,
          [...at, Array.isArray(wanted) ? Number(key) : key],
          Reflect.get(old, key),
          value,
        ),
      text,
    );
  }
  if (old === wanted) return text;
  return applyEdits(
    text,
    modify(text, at, wanted, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
  );
}

/** Null if there is no such file. A file that is no stack file is refused, so that it is never replaced. */
export async function existingStackFile(
  path: string,
): Promise<(TextFile & { name: string | undefined }) | null> {
  if (!existsSync(path)) return null;
  try {
    const file = await readStackText(path);
    return { ...file, name: parseStackFile(file.text, path).name ?? undefined };
  } catch (cause) {
    if (errorCode(cause) !== 'bad-stack-file') throw cause;
    throw userError('not-a-stack-file', { path }, cause);
  }
}

/** What the file at `path` must hold to describe the stack. */
export function stackFileBytes(
  stack: Stack,
  path: string,
  homeFolder: string,
  existing: TextFile | null,
): Uint8Array {
  const wanted = fileOfStack(stack, path, homeFolder);
  if (!existing) return encodeText(`${JSON.stringify(wanted, null, 2)}\n`);
  return encodeText(patch(existing.text, [], parse(existing.text), wanted), existing.encoding);
}
