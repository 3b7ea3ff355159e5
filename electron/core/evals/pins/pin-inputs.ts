import { posix } from 'node:path';
import { z } from 'zod';
import { errorMessage, userError } from '../../../../shared/errors.ts';
import { formatBytes, LIMITS } from '../../../../shared/limits.ts';
import { readOne } from '../../backends/index.ts';
import { confineToSkill, noSuchFile } from '../../loaders/index.ts';
import type { CaseFile } from '../cases/case-files.ts';
import type { GatheredCases } from '../cases/gather-cases.ts';
import type { ContentBatch } from './content.ts';

export const INPUT_GROUP = 'inputs';

/** A file of a trial's workspace. */
export const workspaceFileSchema = z.object({ path: z.string(), hash: z.string() });
export type WorkspaceFile = z.infer<typeof workspaceFileSchema>;

async function readInput(
  { backend, copy }: CaseFile,
  file: string,
  batch: ContentBatch,
): Promise<Uint8Array> {
  const path = await confineToSkill(backend, copy, file, () => false);
  const [info] = await backend.stat([path]);
  if (!info || info instanceof Error || info.kind !== 'file') throw noSuchFile(copy, file);
  if (info.size > LIMITS.fileBytes || info.size + batch.size() > LIMITS.archiveBytes) {
    throw userError('too-large.input', {
      file,
      fileLimit: formatBytes(LIMITS.fileBytes),
      runLimit: formatBytes(LIMITS.archiveBytes),
    });
  }
  return readOne(backend, path);
}

/** Pins each task's input files under the case's index. `evals/files/a.txt` becomes `a.txt`. */
export async function pinInputs(
  { cases, taskFiles }: GatheredCases,
  batch: ContentBatch,
): Promise<void> {
  for (const [index, planned] of cases.entries()) {
    const source = taskFiles.get(planned.skill);
    if (planned.kind !== 'task' || !source) continue;
    const inputs: WorkspaceFile[] = [];
    for (const file of planned.files) {
      const bytes = await readInput(source, file, batch).catch((error: unknown) => {
        throw userError('malformed-cases.input', {
          file: source.location,
          id: planned.id,
          cause: errorMessage(error),
        });
      });
      inputs.push({
        path: posix.normalize(file.replaceAll('\\', '/')).replace(/^evals\/(files\/)?/, ''),
        hash: batch.add(bytes),
      });
    }
    batch.pin(INPUT_GROUP, String(index), inputs);
  }
}
