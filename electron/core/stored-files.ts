import { join } from 'node:path';
import { explainError, userError, type Failure } from '../../shared/errors.ts';
import { attempt } from './backends/index.ts';
import type { Foundation } from './foundation.ts';
import { setAside } from './storage/index.ts';

export interface StoredFileFault extends Failure {
  file: 'settings' | 'data';
  /** False when the file itself may be sound, as on a full disk. */
  canSetAside: boolean;
}

/** What is wrong with the settings or data.db. The app runs on without them, and says so. */
export function storedFileFaults({ settings, stacks, database }: Foundation): StoredFileFault[] {
  const stacksRead = attempt(() => stacks.list());
  const errors = { settings: settings.problem() ?? stacksRead, data: attempt(database) };
  return (['settings', 'data'] as const).flatMap((file) => {
    if (!(errors[file] instanceof Error)) return [];
    const failure = explainError(errors[file]);
    return [{ ...failure, file, canSetAside: failure.code === `${file}-unusable` }];
  });
}

/** The way forward from an unusable file: it is renamed, never deleted. Returns where it now is. */
export async function setAsideStoredFile(
  foundation: Foundation,
  file: StoredFileFault['file'],
): Promise<string> {
  if (!storedFileFaults(foundation).some((fault) => fault.file === file && fault.canSetAside)) {
    throw userError('nothing-wrong');
  }
  const kept = setAside(
    file === 'settings' ? foundation.settings.path : join(foundation.dataFolder, 'data.db'),
  );
  await foundation.library.refresh();
  return kept;
}
