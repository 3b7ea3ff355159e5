import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import type { Foundation } from '../electron/core/foundation.ts';
import { resolveUserPath } from '../electron/core/storage/index.ts';
import { userError } from '../shared/errors.ts';
import { listOf } from '../shared/messages/message.ts';
import { freeName, newLayer, type Layer, type Stack } from '../shared/stack/stack.ts';
import { collect } from './option-values.ts';

export interface StackOptions {
  source?: string[];
  stack?: string;
  allow?: string[];
  block?: string[];
  exclude?: string[];
  nested?: boolean;
}

/** The flags of every command that reads skills. */
export function addStackOptions(command: Command): Command {
  return command
    .option(
      '--source <[layer=]dir>',
      'a layer, in place of the saved stack; repeat it, lowest first',
      collect,
    )
    .addOption(
      new Option('--stack <name|file>', 'a saved stack or a stack file').conflicts('source'),
    )
    .option('--allow <name>', 'only this skill; repeatable', collect)
    .option('--block <name>', 'hide this skill; repeatable', collect)
    .option('--exclude <glob>', 'skip folders that match; repeatable', collect)
    .option('--nested', 'also find skills inside skills');
}

function stackOfSources(sources: readonly string[], homeFolder: string): Stack {
  const layers: Layer[] = [];
  for (const source of sources) {
    // A folder's own name may hold an equals sign.
    const named = existsSync(source) ? null : /^([^=/\\]+)=(.*)$/s.exec(source);
    const folder = named?.[2] ?? source;
    if (folder === '') throw userError('usage.empty-source', { source });
    const path = resolveUserPath(folder, homeFolder);
    layers.push(
      newLayer(freeName(named?.[1] ?? (basename(path) || path), layers), { kind: 'folder', path }),
    );
  }
  return { id: 'command-line', name: 'Command line', layers, allow: null, block: [] };
}

function savedStacks({ stacks, settings }: Foundation): Stack[] {
  const saved = stacks.list();
  // With unreadable settings these are the examples, which is not what the user asked about.
  const problem = settings.problem();
  if (problem) throw problem;
  return saved;
}

/** A saved stack by its name, or a stack file. Git layers that are not here yet are fetched. */
export async function findStack(foundation: Foundation, nameOrFile: string): Promise<Stack> {
  const path = resolveUserPath(nameOrFile, foundation.homeFolder);
  const isFile = /[\\/]|\.json$/i.test(nameOrFile) && existsSync(path);
  const saved = isFile
    ? undefined
    : savedStacks(foundation).find(({ name }) => name === nameOrFile);
  if (saved) return saved;
  if (!existsSync(path)) {
    const names = savedStacks(foundation).map(({ name }) => JSON.stringify(name));
    throw userError('stack-not-found.by-name', {
      name: JSON.stringify(nameOrFile),
      path,
      names: listOf(names),
    });
  }
  const { readStackFile } = await import('../electron/core/stack-files/read-stack-file.ts');
  const stack = await readStackFile(path, foundation.homeFolder);
  for (const { source, enabled } of stack.layers) {
    if (source.kind !== 'git' || !enabled) continue;
    const { ensureCheckout } = await import('../electron/core/git/checkouts.ts');
    await ensureCheckout(foundation.dataFolder, source);
  }
  return stack;
}

/** The flags on top of a stack. `--allow` replaces its allow list; the others add to it. */
export function withStackOptions(
  stack: Stack,
  { allow, block = [], exclude = [], nested }: StackOptions,
): Stack {
  return {
    ...stack,
    allow: allow ?? stack.allow,
    block: [...stack.block, ...block],
    layers: stack.layers.map((layer) => ({
      ...layer,
      exclude: [...layer.exclude, ...exclude],
      nested: nested ?? layer.nested,
    })),
  };
}

export async function chooseStack(foundation: Foundation, options: StackOptions): Promise<Stack> {
  if (options.source)
    return withStackOptions(stackOfSources(options.source, foundation.homeFolder), options);
  if (options.stack !== undefined)
    return withStackOptions(await findStack(foundation, options.stack), options);
  savedStacks(foundation);
  return withStackOptions(foundation.stacks.active(), options);
}
