import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createFilesystemBackend, readOne } from '../../backends/index.ts';
import { listSkillFiles } from '../../skill-files/index.ts';
import { hashOf } from '../../storage/index.ts';
import type { ContentBatch, RunContent } from '../pins/content.ts';
import type { WorkspaceFile } from '../pins/pin-inputs.ts';
import type { OutputFile } from './transcript.ts';

/** Of one trial's files. Beyond it they are named but not kept, so that runs stay small. */
const KEPT_BYTES = 10 * 1024 * 1024;

/** Few trigger trials touch their workspace, and the tools make it if one does. */
export async function withUnmadeFolder<Result>(
  job: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = join(tmpdir(), `skillstack-${randomUUID()}`);
  try {
    return await job(folder);
  } finally {
    if (existsSync(folder)) await Promise.allSettled([rm(folder, { recursive: true })]);
  }
}

export async function placeInputs(
  folder: string,
  inputs: readonly WorkspaceFile[],
  content: RunContent,
): Promise<void> {
  const backend = createFilesystemBackend(folder);
  for (const { path, hash } of inputs) await backend.write(path, content.bytes(hash));
}

/** The files that are new or changed. Links that lead out of the workspace are not followed. */
export async function collectOutputs(
  folder: string,
  inputs: readonly WorkspaceFile[],
  content: RunContent,
  batch: ContentBatch,
): Promise<OutputFile[]> {
  const backend = createFilesystemBackend(folder);
  const outputs: OutputFile[] = [];
  let room = KEPT_BYTES;
  const workspace = { backend, path: '' };
  const { secrets } = await listSkillFiles(workspace, 'model');
  for (const { path, size } of (await listSkillFiles(workspace, 'script')).files) {
    const input = inputs.find((file) => file.path === path);
    if (
      input &&
      content.bytes(input.hash).length === size &&
      hashOf(await readOne(backend, path)) === input.hash
    )
      continue;
    const isKept = size <= room && !secrets.includes(path);
    if (isKept) room -= size;
    outputs.push({ path, size, hash: isKept ? batch.add(await readOne(backend, path)) : null });
  }
  return outputs;
}
