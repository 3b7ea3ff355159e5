import { explainError, type Failure } from '../../../../shared/errors.ts';
import type { TaskCase, TriggerCase } from '../../../../shared/evals/cases.ts';
import { readTaskFile } from '../../../../shared/evals/task-file.ts';
import { readTriggerFile } from '../../../../shared/evals/trigger-file.ts';
import type { SkillCopy } from '../../../../shared/skill/skill.ts';
import { overriddenCopies, type Resolution } from '../../../../shared/stack/precedence.ts';
import { isReadOnly as isReadOnlyLayer } from '../../../../shared/stack/stack.ts';
import type { StackView } from '../../library/index.ts';
import { SkillNotFoundError } from '../../loaders/index.ts';
import { findCaseFile, readCaseFile, type CaseFile, type CaseKind } from './case-files.ts';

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
}

const SHOWN_SKILLS = 100;

export function resolveSkill(view: StackView, skill: string): Resolution {
  const resolution = view.find(skill);
  if (!resolution) throw new SkillNotFoundError(skill);
  return resolution;
}

function isReadOnly({ stack }: StackView, copy: SkillCopy): boolean {
  return stack.layers.some((layer) => layer.name === copy.layer && isReadOnlyLayer(layer));
}

/** Cases that an override shares with a read-only copy become its own at their first change. */
export function copyToChange(
  view: StackView,
  { winner }: Resolution,
  { copy }: CaseFile,
): SkillCopy {
  return winner && isReadOnly(view, copy) ? winner : copy;
}

async function listCases<Case>(
  view: StackView,
  resolution: Resolution,
  kind: CaseKind,
  read: (text: string, file: string) => Case[],
): Promise<CaseList<Case>> {
  const found = await findCaseFile(view, resolution, kind);
  const { path, layer } = found.copy;
  const readOnly = isReadOnly(view, copyToChange(view, resolution, found));
  const place = { path, layer, readOnly, file: found.file };
  try {
    const { text } = await readCaseFile(found);
    return { ...place, cases: read(text, found.location), problem: null };
  } catch (error) {
    return { ...place, cases: [], problem: explainError(error) };
  }
}

export async function skillCases(view: StackView, skill: string): Promise<SkillCases> {
  const resolution = resolveSkill(view, skill);
  const triggers = await listCases(view, resolution, 'triggers', readTriggerFile);
  const { path, layer } = resolution.winner ?? triggers;
  return {
    name: skill,
    description: resolution.winner?.fields.description ?? null,
    path,
    layer,
    readOnly: resolution.winner ? isReadOnly(view, resolution.winner) : triggers.readOnly,
    overrides: overriddenCopies(resolution).at(-1)?.layer ?? null,
    triggers,
    tasks: await listCases(view, resolution, 'tasks', readTaskFile),
  };
}

/** The first skills whose name holds `filter`. Only their case files are read. */
export async function skillsWithCases(
  view: StackView,
  filter: string,
  limit = SHOWN_SKILLS,
): Promise<{ skills: SkillWithCases[]; total: number }> {
  const wanted = filter.trim().toLowerCase();
  const matches = view.resolutions.filter(
    ({ name, winner }) => winner && name.toLowerCase().includes(wanted),
  );
  const count = ({ triggers, tasks }: SkillCases): number | null =>
    triggers.problem || tasks.problem ? null : triggers.cases.length + tasks.cases.length;
  const skills = matches.slice(0, limit).map(async ({ name }) => ({
    name,
    cases: await skillCases(view, name).then(count, () => null),
  }));
  return { skills: await Promise.all(skills), total: matches.length };
}
