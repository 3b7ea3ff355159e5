import { errorMessage, userError } from '../../../../shared/errors.ts';
import type { TaskCase } from '../../../../shared/evals/cases.ts';
import { formatBytes, LIMITS } from '../../../../shared/limits.ts';
import { confineToSkill, noSuchFile } from '../../loaders/index.ts';
import type { CaseFile } from './case-files.ts';

/** The backend path of a task's input file, if a run that already holds `heldBytes` can take it. */
export async function findInput(
  { backend, copy, location }: CaseFile,
  { id }: TaskCase,
  file: string,
  heldBytes = 0,
): Promise<string> {
  try {
    const path = await confineToSkill(backend, copy, file, () => false);
    const [info] = await backend.stat([path]);
    if (!info || info instanceof Error || info.kind !== 'file') throw noSuchFile(copy, file);
    if (info.size <= LIMITS.fileBytes && info.size + heldBytes <= LIMITS.archiveBytes) return path;
    throw userError('too-large.input', {
      file,
      fileLimit: formatBytes(LIMITS.fileBytes),
      runLimit: formatBytes(LIMITS.archiveBytes),
    });
  } catch (error) {
    throw userError('malformed-cases.input', { file: location, id, cause: errorMessage(error) });
  }
}
