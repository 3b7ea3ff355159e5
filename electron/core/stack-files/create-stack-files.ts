import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { errorText, SkillstackError } from '../../../shared/errors.ts';
import { freeName, type Stack } from '../../../shared/stack/stack.ts';
import type { Foundation } from '../foundation.ts';
import { resolveUserPath, writeAtomically } from '../storage/index.ts';
import { readStackFile } from './read-stack-file.ts';
import { fileOfStack, writeStackFile } from './write-stack-file.ts';

const sectionSchema = z.object({
  links: z.array(z.object({ stack: z.string(), path: z.string() })).default([]),
});

interface StackFileStatus {
  path: string;
  /** Whether the file and the stack say the same. */
  same: boolean;
  problem: string | null;
}

/** A stack remembers the file that it was last saved to or opened from. */
export interface StackFiles {
  /** Saves the file's stack, and makes it active. It fetches nothing. `replaced` is for Undo. */
  open(path: string): Promise<{ stack: Stack; replaced: Stack | null }>;
  /** `undo` is a handle for `undoSave`, or null if the file is new. */
  save(stackId: string, path: string): Promise<{ path: string; undo: string | null }>;
  undoSave(undo: string): Promise<void>;
  status(stackId: string): Promise<StackFileStatus | null>;
}

export function createStackFiles({ settings, stacks, homeFolder, topics }: Foundation): StackFiles {
  const section = settings.section('stackFiles', sectionSchema);

  const replacedFiles = new Map<
    string,
    { path: string; earlier: Uint8Array; written: Uint8Array }
  >();

  function link(stack: string, path: string): void {
    const others = section
      .get()
      .links.filter((other) => other.stack !== stack && other.path !== path);
    section.update({ links: [...others, { stack, path }] });
    topics.announce('teams');
  }

  /** The file cannot hold layers that are kept in the database, so they keep their places. */
  function withPrivateLayers(read: Stack, old: Stack): Stack {
    const layers = [...read.layers];
    for (const [index, layer] of old.layers.entries()) {
      if (layer.source.kind === 'database')
        layers.splice(index, 0, { ...layer, name: freeName(layer.name, layers) });
    }
    return { ...read, layers, id: old.id, name: old.name };
  }

  return {
    async open(typed) {
      const path = resolveUserPath(typed, homeFolder);
      const read = await readStackFile(path, homeFolder);
      const linked = section.get().links.find((candidate) => candidate.path === path);
      const replaced = stacks.list().find(({ id }) => id === linked?.stack) ?? null;
      const stack = stacks.save(
        replaced
          ? withPrivateLayers(read, replaced)
          : { ...read, id: randomUUID(), name: freeName(read.name, stacks.list()) },
      );
      stacks.activate(stack.id);
      link(stack.id, path);
      return { stack, replaced };
    },
    async save(stackId, typed) {
      const path = resolveUserPath(typed, homeFolder);
      const earlier = await writeStackFile(stacks.get(stackId), path, homeFolder);
      link(stackId, path);
      if (!earlier) return { path, undo: null };
      const undo = randomUUID();
      replacedFiles.set(undo, { path, earlier, written: await readFile(path) });
      return { path, undo };
    },
    async undoSave(undo) {
      const replaced = replacedFiles.get(undo);
      if (!replaced || !(await readFile(replaced.path)).equals(replaced.written)) {
        throw new SkillstackError(
          'cannot-undo',
          'The stack file has changed again since, so it was left as it is.',
        );
      }
      writeAtomically(replaced.path, replaced.earlier);
      topics.announce('teams');
    },
    async status(stackId) {
      const path = section.get().links.find(({ stack }) => stack === stackId)?.path;
      if (path === undefined) return null;
      const content = (stack: Stack): string =>
        JSON.stringify(fileOfStack({ ...stack, name: '' }, path, homeFolder));
      try {
        return {
          path,
          same: content(await readStackFile(path, homeFolder)) === content(stacks.get(stackId)),
          problem: null,
        };
      } catch (error) {
        return { path, same: false, problem: errorText(error) };
      }
    },
  };
}
