import { errorCode, errorMessage } from '../../../shared/errors.ts';
import { message, type Message } from '../../../shared/messages/message.ts';
import type { Problem } from '../../../shared/skill/problem.ts';
import type { Stack } from '../../../shared/stack/stack.ts';
import { asError, lastSegment } from '../backends/index.ts';
import { problemsOfCopy, type Library } from '../library/index.ts';
import { failureToRead } from '../loaders/index.ts';
import { createPacer } from '../storage/index.ts';
import type { Editor } from './create-editor.ts';

interface Features {
  library: Library;
  editor: Editor;
}

const noSkills = (path: string): Problem => ({
  code: 'no-skills',
  severity: 'warning',
  message: message('no-skills.to-check'),
  path,
});

/** Every problem and hint in a stack. Overridden and switched-off copies are checked too. */
export async function validateStack(
  { library, editor }: Features,
  stack: Stack,
  onProgress: (done: number, total: number) => void,
): Promise<{ skills: number; problems: Problem[] }> {
  const view = await library.view(stack);
  const copies = await editor.copies(undefined, stack);
  const problems = view.layers.flatMap((layer) => layer.problems);
  // A wrong folder in a CI job would otherwise pass for ever.
  if (copies.length === 0 && problems.length === 0)
    problems.push(...view.layers.map(({ backend }) => noSkills(backend.locate(''))));
  const pace = createPacer();
  for (const [index, located] of copies.entries()) {
    const { path } = located.copy;
    const found = problemsOfCopy(view, located.copy);
    const hints = await editor.advisor
      .onCopy(view, located)
      .catch((error: unknown) => [failureToRead(asError(error))]);
    problems.push(...found, ...hints.map((hint) => ({ ...hint, path })));
    onProgress(index + 1, copies.length);
    await pace();
  }
  const path = view.layers.at(-1)?.backend.locate('') ?? '';
  return {
    skills: copies.length,
    problems: [...problems, ...editor.advisor.onStack(view).map((hint) => ({ ...hint, path }))],
  };
}

const notFixed = (path: string, reason: Message): Problem => ({
  code: 'not-fixed',
  severity: 'warning',
  message: message('not-fixed', { reason }),
  path,
});

/** Makes every mechanical fix in a stack. With `encoding`, files that are not UTF-8 are converted first. */
export async function fixStack(
  { editor }: Features,
  stack: Stack,
  encoding?: string,
): Promise<{ fixed: Problem[]; problems: Problem[] }> {
  const [fixed, problems]: [Problem[], Problem[]] = [[], []];

  for (const { copy } of await editor.copies(undefined, stack)) {
    const damage = copy.problems.find(({ code }) => code === 'not-utf8');
    if (!damage || encoding === undefined) continue;
    const outcome = await editor
      .convert({ path: copy.path, file: lastSegment(copy.file) }, encoding)
      .catch(asError);
    if (errorCode(outcome) === 'usage') throw outcome;
    if (outcome instanceof Error) problems.push(notFixed(copy.path, errorMessage(outcome)));
    else fixed.push({ ...damage, message: message('fix.convert', { encoding }) });
  }

  const plan = await editor.fixer.plan(await editor.copies(undefined, stack));
  const done =
    plan.skills.length > 0 ? await editor.fixer.apply(plan.skills) : { fixed: [], leftAlone: [] };
  for (const { path, fixes } of done.fixed)
    for (const found of fixes)
      fixed.push({ ...found, message: found.fix?.title ?? found.message, path });
  return {
    fixed,
    problems: [
      ...problems,
      ...[...plan.leftAlone, ...done.leftAlone].map(({ path, reason }) => notFixed(path, reason)),
    ],
  };
}
