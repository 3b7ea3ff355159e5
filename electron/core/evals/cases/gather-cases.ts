import { explainError, userError } from '../../../../shared/errors.ts';
import { TEST_LIMITS } from '../../../../shared/evals/limits.ts';
import type { PlannedCase } from '../../../../shared/evals/run-record.ts';
import type { RunRequest } from '../../../../shared/evals/run-request.ts';
import { readTaskFile } from '../../../../shared/evals/task-file.ts';
import { readTriggerFile } from '../../../../shared/evals/trigger-file.ts';
import { message, type Message } from '../../../../shared/messages/message.ts';
import { compareText, visibleWinners } from '../../../../shared/stack/precedence.ts';
import { asError } from '../../backends/index.ts';
import type { StackView } from '../../library/index.ts';
import { SkillNotFoundError } from '../../loaders/index.ts';
import { createPacer } from '../../storage/index.ts';
import { findCaseFile, readCaseFile, type CaseFile, type CaseKind } from './case-files.ts';
import { nearestSkills } from './neighbours.ts';
import { findInput } from './task-inputs.ts';

/** Why a case file, or one task in it, cannot be used. */
export interface CaseFault {
  error: Error;
  /** The same for the run's record, which names the file from within its skill. */
  leftOut: Message;
}

export interface GatheredCases {
  cases: PlannedCase[];
  /** Where each skill's task cases, and so their input files, are. */
  taskFiles: Map<string, CaseFile>;
  notes: Message[];
  faults: CaseFault[];
}

const NEIGHBOURS = 4;
const CASES_PER_NEIGHBOUR = 5;
/** Further off than this, a skill is no neighbour. */
const NEIGHBOURS_SEARCHED = 50;

function caseFault(skill: string, error: Error, file: string | undefined): CaseFault {
  const { message: said } = explainError(error);
  const cause = file && said.values?.file ? { ...said, values: { ...said.values, file } } : said;
  return { error, leftOut: message('run-gap.left-out', { skill, cause }) };
}

async function firstCaseFile(
  views: readonly StackView[],
  skill: string,
  kind: CaseKind,
): Promise<CaseFile | undefined> {
  for (const view of views) {
    const resolution = view.find(skill);
    const found = resolution && (await findCaseFile(view, resolution, kind));
    if (found && found.size !== null) return found;
  }
  return undefined;
}

/** The cases that can be run, and why the others cannot. */
export async function casesOf(
  views: readonly StackView[],
  skill: string,
  kind: CaseKind,
): Promise<{ cases: PlannedCase[]; faults: CaseFault[]; found: CaseFile | undefined }> {
  const cases: PlannedCase[] = [];
  const faults: CaseFault[] = [];
  let found: CaseFile | undefined;
  const leaveOut = (error: unknown): void =>
    void faults.push(caseFault(skill, asError(error), found?.file));
  try {
    found = await firstCaseFile(views, skill, kind);
    if (!found) return { cases, faults, found };
    const { text } = await readCaseFile(found);
    if (kind === 'triggers') {
      for (const one of readTriggerFile(text, found.location))
        cases.push({ ...one, kind: 'trigger', skill });
      return { cases, faults, found };
    }
    for (const task of readTaskFile(text, found.location)) {
      try {
        for (const file of task.files) await findInput(found, task, file);
        cases.push({ ...task, kind: 'task', skill, judgesExpected: true });
      } catch (error) {
        leaveOut(error);
      }
    }
  } catch (error) {
    leaveOut(error);
  }
  return { cases, faults, found };
}

/** A skill that no stack offers would pass its negative cases and fail the rest, and mean nothing. */
function checkOffered(views: readonly StackView[], skill: string): void {
  if (views.some((view) => view.find(skill)?.winner && !view.hiddenBy(skill))) return;
  const resolution = views.map((view) => view.find(skill)).find(Boolean);
  if (!resolution) throw new SkillNotFoundError(skill);
  const fault = resolution.copies.at(-1)?.problems.find(({ severity }) => severity === 'error');
  throw resolution.winner
    ? userError('skill-hidden.tested', { skill })
    : userError('skill-broken.tested', { skill, fault: fault?.message ?? '' });
}

async function neighbourCases(view: StackView, skill: string): Promise<PlannedCase[]> {
  const copy = view.find(skill)?.winner;
  const lists: PlannedCase[][] = [];
  for (const { name } of copy
    ? (await nearestSkills(view, copy)).slice(0, NEIGHBOURS_SEARCHED)
    : []) {
    const own = (await casesOf([view], name, 'triggers')).cases.filter(
      (one) => one.kind === 'trigger' && one.shouldTrigger,
    );
    if (own.length > 0) lists.push(own.slice(0, CASES_PER_NEIGHBOUR));
    if (lists.length === NEIGHBOURS) break;
  }
  return lists.flat();
}

/** Broken skills are included, so that one with cases fails them and does not just drop out. */
function everySkill(views: readonly StackView[]): string[] {
  const names = views.flatMap(({ resolutions, hiddenBy }) =>
    resolutions.map(({ name }) => name).filter((name) => !hiddenBy(name)),
  );
  return [...new Set(names)].sort(compareText);
}

function skillForTriggers([view]: readonly StackView[], skills: readonly string[]): string {
  const [skill, ...others] =
    skills.length > 0 || !view ? skills : visibleWinners(view).map(({ name }) => name);
  if (skill === undefined || others.length > 0) throw userError('usage.triggers-skill');
  return skill;
}

export async function gatherCases(
  views: readonly StackView[],
  request: RunRequest,
): Promise<GatheredCases> {
  const named = [...new Set(request.skills)];
  const gathered: GatheredCases = { cases: [], taskFiles: new Map(), notes: [], faults: [] };
  if (request.triggers) {
    const skill = skillForTriggers(views, named);
    checkOffered(views, skill);
    return {
      ...gathered,
      cases: request.triggers.map((one) => ({ ...one, kind: 'trigger', skill })),
    };
  }

  for (const skill of named) checkOffered(views, skill);
  const only = request.improve ? 'triggers' : request.only;
  const pace = createPacer();
  for (const skill of named.length > 0 ? named : everySkill(views)) {
    const before = gathered.cases.length + gathered.faults.length;
    for (const kind of only ? [only] : (['triggers', 'tasks'] as const)) {
      const own = await casesOf(views, skill, kind);
      if (own.found && kind === 'tasks') gathered.taskFiles.set(skill, own.found);
      gathered.cases.push(...own.cases);
      gathered.faults.push(...own.faults);
    }
    if (named.length > 0 && gathered.cases.length + gathered.faults.length === before)
      gathered.notes.push(message('run-note.no-cases', { skill }));
    if (gathered.cases.length > TEST_LIMITS.cases) {
      throw userError('too-many-cases', { limit: TEST_LIMITS.cases });
    }
    await pace();
  }
  const [fault] = gathered.faults;
  if (fault && gathered.cases.length === 0) throw fault.error;
  const [view] = views;
  if (request.improve && view && named[0])
    gathered.cases.push(...(await neighbourCases(view, named[0])));
  return gathered;
}
