import { userError } from '../../../../shared/errors.ts';
import { TEST_LIMITS } from '../../../../shared/evals/limits.ts';
import type { PlannedCase } from '../../../../shared/evals/run-record.ts';
import type { RunRequest } from '../../../../shared/evals/run-request.ts';
import { readTaskFile } from '../../../../shared/evals/task-file.ts';
import { readTriggerFile } from '../../../../shared/evals/trigger-file.ts';
import { message, type Message } from '../../../../shared/messages/message.ts';
import { compareText, visibleWinners } from '../../../../shared/stack/precedence.ts';
import type { StackView } from '../../library/index.ts';
import { SkillNotFoundError } from '../../loaders/index.ts';
import { createPacer } from '../../storage/index.ts';
import { findCaseFile, readCaseFile, type CaseFile, type CaseKind } from './case-files.ts';
import { nearestSkills } from './neighbours.ts';

export interface GatheredCases {
  cases: PlannedCase[];
  /** Where each skill's task cases, and so their input files, are. */
  taskFiles: Map<string, CaseFile>;
  notes: Message[];
}

const NEIGHBOURS = 4;
const CASES_PER_NEIGHBOUR = 5;
/** Further off than this, a skill is no neighbour. */
const NEIGHBOURS_SEARCHED = 50;

export async function casesOf(
  views: readonly StackView[],
  skill: string,
  kind: CaseKind,
): Promise<{ cases: PlannedCase[]; found: CaseFile } | null> {
  for (const view of views) {
    const resolution = view.find(skill);
    const found = resolution && (await findCaseFile(view, resolution, kind));
    if (!found || found.size === null) continue;
    const { text } = await readCaseFile(found);
    const cases: PlannedCase[] =
      kind === 'triggers'
        ? readTriggerFile(text, found.location).map((one) => ({ ...one, kind: 'trigger', skill }))
        : readTaskFile(text, found.location).map((one) => ({ ...one, kind: 'task', skill }));
    return { cases, found };
  }
  return null;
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
    const own =
      (await casesOf([view], name, 'triggers'))?.cases.filter(
        (one) => one.kind === 'trigger' && one.shouldTrigger,
      ) ?? [];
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
  const gathered: GatheredCases = { cases: [], taskFiles: new Map(), notes: [] };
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
    const before = gathered.cases.length;
    for (const kind of only ? [only] : (['triggers', 'tasks'] as const)) {
      const own = await casesOf(views, skill, kind);
      if (own && kind === 'tasks') gathered.taskFiles.set(skill, own.found);
      gathered.cases.push(...(own?.cases ?? []));
    }
    if (named.length > 0 && gathered.cases.length === before)
      gathered.notes.push(message('run-note.no-cases', { skill }));
    if (gathered.cases.length > TEST_LIMITS.cases) {
      throw userError('too-many-cases', { limit: TEST_LIMITS.cases });
    }
    await pace();
  }
  const [view] = views;
  if (request.improve && view && named[0])
    gathered.cases.push(...(await neighbourCases(view, named[0])));
  return gathered;
}
