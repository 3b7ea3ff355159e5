import { explainError, type Failure } from '../../../../shared/errors.ts';
import type { CaseEdit, TaskCase, TriggerCase } from '../../../../shared/evals/cases.ts';
import { editTaskFile, readTaskFile } from '../../../../shared/evals/task-file.ts';
import { editTriggerFile, readTriggerFile } from '../../../../shared/evals/trigger-file.ts';
import { encodeText } from '../../../../shared/skill/text-file.ts';
import { overriddenCopies, type Resolution } from '../../../../shared/stack/precedence.ts';
import type { StackView } from '../../library/stack-view.ts';
import { SkillNotFoundError } from '../../loaders/loader.ts';
import type { EvalsDependencies } from '../dependencies.ts';
import { checkCaseFileSize, findCaseFile, readCaseFile, type CaseKind } from './case-files.ts';

export interface CaseList<Case> {
  cases: Case[];
  /** The SKILL.md of the copy that holds the file, or would. */
  path: string;
  layer: string;
  readOnly: boolean;
  file: string;
  problem: Failure | null;
}

export interface SkillCases {
  name: string;
  description: string | null;
  path: string;
  layer: string;
  /** The layer of the copy that the one in use overrides. */
  overrides: string | null;
  triggers: CaseList<TriggerCase>;
  tasks: CaseList<TaskCase>;
}

export type CaseChange = { skill: string } & (
  { kind: 'triggers'; edit: CaseEdit<TriggerCase> } | { kind: 'tasks'; edit: CaseEdit<TaskCase> }
);

export interface SkillWithCases {
  name: string;
  /** Null when a case file is malformed. */
  cases: number | null;
}

const SHOWN_SKILLS = 100;

function resolve(view: StackView, skill: string): Resolution {
  const resolution = view.find(skill);
  if (!resolution) throw new SkillNotFoundError(skill);
  return resolution;
}

async function listCases<Case>(
  view: StackView,
  resolution: Resolution,
  kind: CaseKind,
  read: (text: string, file: string) => Case[],
): Promise<CaseList<Case>> {
  const found = await findCaseFile(view, resolution, kind);
  const { path, layer } = found.copy;
  const readOnly = view.stack.layers.some((other) => other.name === layer && other.readOnly);
  const place = { path, layer, readOnly, file: found.file };
  try {
    const { text } = await readCaseFile(found);
    return { ...place, cases: read(text, found.location), problem: null };
  } catch (error) {
    return { ...place, cases: [], problem: explainError(error) };
  }
}

export async function skillCases(view: StackView, skill: string): Promise<SkillCases> {
  const resolution = resolve(view, skill);
  const triggers = await listCases(view, resolution, 'triggers', readTriggerFile);
  const { path, layer } = resolution.winner ?? triggers;
  return {
    name: skill,
    description: resolution.winner?.fields.description ?? null,
    path,
    layer,
    overrides: overriddenCopies(resolution).at(-1)?.layer ?? null,
    triggers,
    tasks: await listCases(view, resolution, 'tasks', readTaskFile),
  };
}

/** The first skills whose name holds `filter`. Only their case files are read. */
export async function skillsWithCases(
  view: StackView,
  filter: string,
): Promise<{ skills: SkillWithCases[]; total: number }> {
  const wanted = filter.trim().toLowerCase();
  const matches = view.resolutions.filter(
    ({ name, winner }) => winner && name.toLowerCase().includes(wanted),
  );
  const count = ({ triggers, tasks }: SkillCases): number | null =>
    triggers.problem || tasks.problem ? null : triggers.cases.length + tasks.cases.length;
  const skills = matches.slice(0, SHOWN_SKILLS).map(async ({ name }) => ({
    name,
    cases: await skillCases(view, name).then(count, () => null),
  }));
  return { skills: await Promise.all(skills), total: matches.length };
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

/** Saves one edit at once. `added` leaves out trigger cases that were already there. */
export async function changeCases(
  { library, authoring }: EvalsDependencies,
  change: CaseChange,
): Promise<{ added: number; undo: string | null }> {
  const view = await library.view();
  const found = await findCaseFile(view, resolve(view, change.skill), change.kind);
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
      : editTaskFile(text, found.location, wanted.skill, wanted.edit);
  const bytes = encodeText(edited, encoding);
  // A file that has grown past the limits could not be opened again.
  checkCaseFileSize(bytes.length, `${found.location}, with this change`);
  (wanted.kind === 'triggers' ? readTriggerFile : readTaskFile)(
    edited,
    `${found.location}, with this change`,
  );
  const { undo } = await authoring.saveFile(
    found.copy.path,
    { path: found.file, bytes, expectedHash: hash },
    'Changed the test cases',
  );
  return { added, undo };
}
