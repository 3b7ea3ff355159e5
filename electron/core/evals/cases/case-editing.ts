import type { CaseSource } from '../../../../shared/evals/case-json.ts';
import type { CaseEdit, TaskCase, TriggerCase } from '../../../../shared/evals/cases.ts';
import { editTaskFile, readTaskFile } from '../../../../shared/evals/task-file.ts';
import { editTriggerFile, readTriggerFile } from '../../../../shared/evals/trigger-file.ts';
import { message } from '../../../../shared/messages/message.ts';
import type { SkillCopy } from '../../../../shared/skill/skill.ts';
import { encodeText } from '../../../../shared/skill/text-file.ts';
import type { Resolution } from '../../../../shared/stack/precedence.ts';
import { childPath, readOne } from '../../backends/index.ts';
import type { FileChange } from '../../curation/index.ts';
import { backendOf, type StackView } from '../../library/index.ts';
import type { LoadedCopy } from '../../playground/index.ts';
import { listSkillFiles } from '../../skill-files/index.ts';
import type { EvalsDependencies } from '../dependencies.ts';
import {
  checkCaseFileSize,
  findCaseFile,
  isCaseFile,
  readCaseFile,
  type CaseFile,
} from './case-files.ts';
import { copyToChange, resolveSkill } from './case-lists.ts';

export type CaseChange = { skill: string } & (
  { kind: 'triggers'; edit: CaseEdit<TriggerCase> } | { kind: 'tasks'; edit: CaseEdit<TaskCase> }
);

/** The input files that go along when task cases move to another copy. */
async function inputsToBring(
  view: StackView,
  { backend, copy }: CaseFile,
  to: SkillCopy,
): Promise<FileChange[]> {
  const present = new Set(
    (await listSkillFiles({ backend: backendOf(view, to), path: to.folder }, 'show')).files.map(
      ({ path }) => path,
    ),
  );
  const inputs = (await listSkillFiles({ backend, path: copy.folder }, 'share')).files.filter(
    ({ path }) => path.startsWith('evals/') && !isCaseFile(path) && !present.has(path),
  );
  return Promise.all(
    inputs.map(async ({ path }) => ({
      path,
      bytes: await readOne(backend, childPath(copy.folder, path)),
      expectedHash: null,
    })),
  );
}

const sameTrigger = ({ query, shouldTrigger }: TriggerCase): string =>
  `${shouldTrigger} ${query.trim()}`;
const oppositeOf = (one: TriggerCase): string =>
  sameTrigger({ ...one, shouldTrigger: !one.shouldTrigger });

interface Edited {
  text: string;
  /** The cases that were not there before. */
  added: number;
  /** The cases that gave way to one with the same message and the opposite expectation. */
  replaced: number;
}

/** Repeats are left out. No run could pass both a case and its opposite, so the older one goes. */
function addTriggers(text: string, file: CaseSource, cases: readonly TriggerCase[]): Edited {
  const present = readTriggerFile(text, file);
  const wanted = new Set(cases.map(sameTrigger));
  const contradicted = present.filter(
    (one) => wanted.has(oppositeOf(one)) && !wanted.has(sameTrigger(one)),
  );
  const seen = new Set(present.map(sameTrigger));
  const before = seen.size;
  const isNew = (one: TriggerCase): boolean =>
    !seen.has(sameTrigger(one)) && Boolean(seen.add(sameTrigger(one)));

  let edited = text;
  for (const was of contradicted) {
    const to = { ...was, shouldTrigger: !was.shouldTrigger };
    edited = editTriggerFile(
      edited,
      file,
      isNew(to) ? { action: 'change', was, to } : { action: 'remove', was },
    );
  }
  edited = editTriggerFile(edited, file, { action: 'add', cases: cases.filter(isNew) });
  return { text: edited, added: seen.size - before, replaced: contradicted.length };
}

function applyEdit(text: string, file: CaseSource, skill: string, change: CaseChange): Edited {
  if (change.kind === 'tasks') {
    const added = change.edit.action === 'add' ? change.edit.cases.length : 0;
    return { text: editTaskFile(text, file, skill, change.edit), added, replaced: 0 };
  }
  return change.edit.action === 'add'
    ? addTriggers(text, file, change.edit.cases)
    : { text: editTriggerFile(text, file, change.edit), added: 0, replaced: 0 };
}

/** The loaded copy and those below it, whose cases it shares until it has its own. */
function upTo({ view, copy }: LoadedCopy): Resolution {
  const resolution = resolveSkill(view, copy.name);
  const copies = resolution.copies.slice(0, resolution.copies.indexOf(copy) + 1);
  return { ...resolution, copies, winner: null };
}

/** Saves one edit at once. */
export async function changeCases(
  dependencies: EvalsDependencies,
  change: CaseChange,
  loaded?: LoadedCopy,
): Promise<Omit<Edited, 'text'> & { undo: string | null }> {
  const view = loaded?.view ?? (await dependencies.library.view());
  const resolution = loaded ? upTo(loaded) : resolveSkill(view, change.skill);
  const found = await findCaseFile(view, resolution, change.kind);
  const { text, encoding, hash } = await readCaseFile(found);
  const { text: edited, ...counts } = applyEdit(text, found.location, resolution.name, change);
  if (change.edit.action === 'add' && counts.added + counts.replaced === 0)
    return { ...counts, undo: null };

  const bytes = encodeText(edited, encoding);
  const changed = message('case-source.changed', { file: found.location });
  // A file that has grown past the limits could not be opened again.
  checkCaseFileSize(bytes.length, changed);
  (change.kind === 'triggers' ? readTriggerFile : readTaskFile)(edited, changed);
  const target = loaded?.copy ?? copyToChange(view, resolution, found);
  const isMoving = target !== found.copy;
  const inputs =
    isMoving && change.kind === 'tasks' ? await inputsToBring(view, found, target) : [];
  const files = [...inputs, { path: found.file, bytes, expectedHash: isMoving ? null : hash }];
  const { undo } = await dependencies.curation.change((steps) =>
    steps.changeFiles(target.path, files, message('version.cases')),
  );
  return { ...counts, undo };
}
