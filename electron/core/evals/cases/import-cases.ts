import { readFile, stat } from 'node:fs/promises';
import type { TriggerCase } from '../../../../shared/evals/cases.ts';
import { message } from '../../../../shared/messages/message.ts';
import { resolveUserPath } from '../../storage/index.ts';
import { checkCaseFileSize, decodeCases } from './case-files.ts';

/** Trigger cases from pasted text, or from a JSON or CSV file anywhere. */
export async function importCases(
  source: { text: string } | { path: string },
  homeFolder: string,
): Promise<TriggerCase[]> {
  const { importTriggerCases } = await import('../../../../shared/evals/trigger-import.ts');
  if ('text' in source) {
    checkCaseFileSize(source.text.length, message('case-source.pasted'));
    return importTriggerCases(source.text, message('case-source.pasted'));
  }
  const path = resolveUserPath(source.path, homeFolder);
  checkCaseFileSize((await stat(path)).size, path);
  return importTriggerCases(decodeCases(await readFile(path), path).text, path);
}
