import { explainError, type Failure } from '../../../../shared/errors.ts';
import type { TaskCase, TriggerCase } from '../../../../shared/evals/cases.ts';
import type { SkillCopy } from '../../../../shared/skill/skill.ts';
import { overriddenCopies, type Resolution } from '../../../../shared/stack/precedence.ts';
import { isReadOnly as isReadOnlyLayer } from '../../../../shared/stack/stack.ts';
import type { StackView } from '../../library/index.ts';
import { SkillNotFoundError } from '../../loaders/index.ts';
import { NEW_FILES, type CaseKind } from './case-files.ts';
import { createCaseFinder, type CaseFinder } from './find-cases.ts';
import type { HeldCase, HeldCases, HeldFile } from './held-cases.ts';

/** Something to say of a file whose cases will not all run. */
export interface CaseNotice extends Pick<Failure, 'message' | 'nextStep'> {
  /** The file is broken, and runs without it are incomplete. */
  isFault: boolean;
  /** For the editor, if the file lies in a copy of the skill. */
  opens: { path: string; file: string } | null;
}

export interface CaseList<Case> {
  cases: Case[];
  /** For each case: its file, from the skill's folder, and whether it can be edited there. */
  origins: { file: string; isEditable: boolean }[];
  notices: CaseNotice[];
  /** The SKILL.md of the copy that holds the file, or would. */
  path: string;
  layer: string;
  readOnly: boolean;
  file: string;
  /** The fault in the skill's own file that leaves it with no cases. */
  problem: Failure | null;
}

export interface SkillCases {
  name: string;
  description: string | null;
  path: string;
  layer: string;
  readOnly: boolean;
  /** The layer of the copy that the one in use overrides. */
  overrides: string | null;
  triggers: CaseList<TriggerCase>;
  tasks: CaseList<TaskCase>;
}

export interface SkillWithCases {
  name: string;
  /** Null when a case file is malformed. */
  cases: number | null;
  /** Some of what looks like cases will not run. */
  hasSkipped?: true;
}

const SHOWN_SKILLS = 100;

export function resolveSkill(view: StackView, skill: string): Resolution {
  const resolution = view.find(skill);
  if (!resolution) throw new SkillNotFoundError(skill);
  return resolution;
}

export function isReadOnly({ stack }: StackView, copy: SkillCopy): boolean {
  return stack.layers.some((layer) => layer.name === copy.layer && isReadOnlyLayer(layer));
}

/** Cases that an override shares with a read-only copy become its own at their first change. */
export function copyToChange(view: StackView, { winner }: Resolution, copy: SkillCopy): SkillCopy {
  return winner && isReadOnly(view, copy) ? winner : copy;
}

function opens({ path }: SkillCopy, { isInSkill, read }: HeldFile): CaseNotice['opens'] {
  return isInSkill && /\.\w+$/.test(read.file) ? { path, file: read.file } : null;
}

async function listCases<Case>(
  find: CaseFinder,
  view: StackView,
  resolution: Resolution,
  kind: CaseKind,
  pick: (held: HeldCases) => HeldCase<Case>[],
): Promise<CaseList<Case>> {
  const { held, files, skips } = await find(view, resolution, kind);
  const { copy } = held;
  const target = copyToChange(view, resolution, copy);
  const cases = pick(held);
  const broken = files.filter(({ read }) => read.fault);
  const blocking = cases.length === 0 ? broken.find((file) => opens(copy, file)) : undefined;
  return {
    path: copy.path,
    layer: copy.layer,
    readOnly: isReadOnly(view, target),
    file: (blocking ?? files.find((file) => opens(copy, file)))?.path ?? NEW_FILES[kind],
    cases: cases.map((one) => one.case),
    origins: cases.map(({ places }) => ({
      file: places[0].file.path,
      isEditable: target !== copy || places.every(({ file }) => file.read.saved),
    })),
    problem: blocking ? explainError(blocking.read.fault) : null,
    notices: [
      ...broken
        .filter((file) => file !== blocking)
        .map((file) => ({
          ...explainError(file.read.fault),
          isFault: true,
          opens: opens(copy, file),
        })),
      ...skips.map((skip) => ({
        message: skip.message,
        isFault: false,
        opens: opens(skip.copy, skip.file),
      })),
    ],
  };
}

export async function skillCases(
  view: StackView,
  skill: string,
  find = createCaseFinder(),
): Promise<SkillCases> {
  const resolution = resolveSkill(view, skill);
  const triggers = await listCases(find, view, resolution, 'triggers', (held) => held.triggers);
  const { path, layer } = resolution.winner ?? triggers;
  return {
    name: skill,
    description: resolution.winner?.fields.description ?? null,
    path,
    layer,
    readOnly: resolution.winner ? isReadOnly(view, resolution.winner) : triggers.readOnly,
    overrides: overriddenCopies(resolution).at(-1)?.layer ?? null,
    triggers,
    tasks: await listCases(find, view, resolution, 'tasks', (held) => held.tasks),
  };
}

/** The first skills whose name holds `filter`. Only their case files are read. */
export async function skillsWithCases(
  view: StackView,
  filter: string,
  limit = SHOWN_SKILLS,
  byName: readonly Resolution[] = view.resolutions,
): Promise<{ skills: SkillWithCases[]; total: number }> {
  const wanted = filter.trim().toLowerCase();
  const matches = byName.filter(
    ({ name, winner }) => winner && name.toLowerCase().includes(wanted),
  );
  function count({ triggers, tasks }: SkillCases): Omit<SkillWithCases, 'name'> {
    const notices = [...triggers.notices, ...tasks.notices];
    const isBroken = triggers.problem ?? tasks.problem ?? notices.some(({ isFault }) => isFault);
    if (isBroken) return { cases: null };
    return {
      cases: triggers.cases.length + tasks.cases.length,
      ...(notices.length > 0 && { hasSkipped: true }),
    };
  }
  const find = createCaseFinder();
  const skills: SkillWithCases[] = [];
  for (const { name } of matches.slice(0, limit))
    skills.push({
      name,
      ...(await skillCases(view, name, find).then(count, () => ({ cases: null }))),
    });
  return { skills, total: matches.length };
}
