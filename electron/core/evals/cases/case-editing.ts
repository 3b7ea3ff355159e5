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

function withoutRepeats(
  added: readonly TriggerCase[],
  present: readonly TriggerCase[],
): TriggerCase[] {
  const seen = new Set(present.map(sameTrigger));
  return added.filter((one) => !seen.has(sameTrigger(one)) && seen.add(sameTrigger(one)));
}

/** The loaded copy and those below it, whose cases it shares until it has its own. */
function upTo({ view, copy }: LoadedCopy): Resolution {
  const resolution = resolveSkill(view, copy.name);
  const copies = resolution.copies.slice(0, resolution.copies.indexOf(copy) + 1);
  return { ...resolution, copies, winner: null };
}

/** Saves one edit at once. `added` leaves out trigger cases that were already there. */
export async function changeCases(
  dependencies: EvalsDependencies,
  change: CaseChange,
  loaded?: LoadedCopy,
): Promise<{ added: number; undo: string | null }> {
  const view = loaded?.view ?? (await dependencies.library.view());
  const resolution = loaded ? upTo(loaded) : resolveSkill(view, change.skill);
  const found = await findCaseFile(view, resolution, change.kind);
  const { text, encoding, hash } = await readCaseFile(found);
  const wanted: CaseChange =
    change.kind === 'triggers' && change.edit.action === 'add'
      ? {
          ...change,
          edit: {
            action: 'add',
            cases: withoutRepeats(change.edit.cases, readTriggerFile(text, found.location)),
          },
        }
      : change;
  const added = wanted.edit.action === 'add' ? wanted.edit.cases.length : 0;
  if (wanted.edit.action === 'add' && added === 0) return { added, undo: null };

  const edited =
    wanted.kind === 'triggers'
      ? editTriggerFile(text, found.location, wanted.edit)
      : editTaskFile(text, found.location, resolution.name, wanted.edit);
  const bytes = encodeText(edited, encoding);
  const changed = message('case-source.changed', { file: found.location });
  // A file that has grown past the limits could not be opened again.
  checkCaseFileSize(bytes.length, changed);
  (wanted.kind === 'triggers' ? readTriggerFile : readTaskFile)(edited, changed);
  const target = loaded?.copy ?? copyToChange(view, resolution, found);
  const isMoving = target !== found.copy;
  const inputs =
    isMoving && change.kind === 'tasks' ? await inputsToBring(view, found, target) : [];
  const files = [...inputs, { path: found.file, bytes, expectedHash: isMoving ? null : hash }];
  const { undo } = await dependencies.curation.change((steps) =>
    steps.changeFiles(target.path, files, message('version.cases')),
  );
  return { added, undo };
}
