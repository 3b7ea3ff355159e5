import { formatNumber } from '../count.ts';
import type { AgentRules, CaseRules } from './agent-rules.ts';
import type { Reading, Remark } from './agent-view.ts';
import { CASES, type Case, type Outcome } from './cases.ts';
import { applying, type SkillFacts } from './skill-facts.ts';

export interface FileLocation {
  /** For a loose file, its own name without `.md`. */
  folderName: string;
  depth: number;
  cases: readonly Case[];
}

/** The first of these that applies decides. A sure refusal stands whatever else is unknown. */
const DECIDING = ['not-found', 'rejected', 'unknown', 'hidden'] as const;

/** The author means these to keep a skill out of the listing. */
const ASKED_FOR: readonly Case[] = ['manual-only', 'explicit-only', 'paths-only', 'globs-only'];

function causeOf(found: Case, { faults }: SkillFacts): string {
  const key = faults?.find((fault) => fault.case === found)?.key;
  return key ? `${CASES[found].cause} (at “${key}”)` : CASES[found].cause;
}

function sentence(outcome: Outcome, cause: string, agent: string): string {
  switch (outcome) {
    case 'not-found':
      return `${cause}, so ${agent} does not find it.`;
    case 'rejected':
      return `${cause}, so ${agent} rejects it.`;
    case 'hidden':
      return `${cause}, so ${agent} does not show it to the model.`;
    case 'unknown':
      return `${cause}. What ${agent} does then is not known.`;
    case 'first-line':
      return `${cause}, so ${agent} shows the first line of the text as its description.`;
    default:
      return `${cause}. ${agent} lists it all the same.`;
  }
}

function fullDescription(
  { description: style }: AgentRules,
  facts: SkillFacts,
  useFirstLine: boolean,
): string {
  let text = useFirstLine ? facts.firstLine : (facts.description ?? '');
  if (style.listAsPython && facts.descriptionItems)
    text = `[${facts.descriptionItems.map((item) => `'${item}'`).join(', ')}]`;
  if (style.appendsWhenToUse && facts.whenToUse) text += ` - ${facts.whenToUse}`;
  return style.oneLine ? text.replace(/\s+/g, ' ') : text;
}

function describe(
  rules: AgentRules,
  facts: SkillFacts,
  useFirstLine: boolean,
): { description: string; remarks: Remark[] } {
  const { limit = Infinity, escapesAngles } = rules.description;
  const full = fullDescription(rules, facts, useFirstLine);
  const kept = full.length > limit ? Array.from(full).slice(0, limit).join('') : full;
  const shown = formatNumber(limit);
  const cut = {
    code: 'description-cut',
    message: `${rules.name} shows only the first ${shown} characters of the description.`,
    fix: 'Shorten it, and say first when to use the skill.',
  };
  return {
    description: escapesAngles ? kept.replaceAll('<', '&lt;').replaceAll('>', '&gt;') : kept,
    remarks: kept === full ? [] : [cut],
  };
}

function identify(
  rules: AgentRules,
  declared: string | undefined,
  folderName: string,
): { name: string; alias?: string; remarks: Remark[] } {
  const own = declared ?? folderName;
  const name =
    rules.identity !== 'name'
      ? folderName
      : rules.replacesInName
        ? own.replace(rules.replacesInName, '-')
        : own;
  if (name === own) return { name, remarks: [] };
  const renamed = {
    code: 'renamed',
    message: `${rules.name} calls it “${name}”, not “${own}”.`,
    fix: CASES['name-characters'].advice,
  };
  const hasAlias = rules.identity === 'folder-and-alias' && !/[\s:/]/.test(own);
  return { name, ...(hasAlias && { alias: own }), remarks: [renamed] };
}

export function factsFor(rules: AgentRules, file: SkillFacts): SkillFacts {
  return (rules.endsFrontmatterAtAnyDashes && file.cutShort) || file;
}

/** What one agent makes of one file. `folderCases` are the rules of the folder that it is in. */
export function readAsAgent(
  rules: AgentRules,
  file: SkillFacts,
  place: FileLocation,
  folderCases: CaseRules = {},
): Reading {
  const facts = factsFor(rules, file);
  const cases = [
    ...place.cases,
    ...applying([['too-deep', place.depth > rules.depth]]),
    ...facts.cases,
    ...applying([
      ['name-mismatch', facts.name !== undefined && facts.name !== place.folderName.normalize()],
    ]),
  ];
  const outcomeOf = (found: Case): Outcome =>
    folderCases[found] ?? rules.cases[found] ?? CASES[found].otherwise ?? 'unknown';
  const remarksFor = (...outcomes: Outcome[]): Remark[] =>
    cases
      .filter((found) => outcomes.includes(outcomeOf(found)))
      .map((code) => ({
        code,
        message: sentence(outcomeOf(code), causeOf(code, facts), rules.name),
        fix: CASES[code].advice,
        harmless: outcomeOf(code) === 'hidden' && ASKED_FOR.includes(code),
      }));

  const { remarks: naming, ...identity } = identify(rules, facts.name, place.folderName);
  const status = DECIDING.find((outcome) => cases.some((found) => outcomeOf(found) === outcome));
  // One reason is enough for a file that is never opened.
  if (status)
    return {
      ...identity,
      status,
      description: null,
      remarks: remarksFor(status).slice(0, status === 'not-found' ? 1 : undefined),
    };

  const useFirstLine = remarksFor('first-line').length > 0;
  const { description, remarks } = describe(rules, facts, useFirstLine);
  if (useFirstLine && /^#+\s/.test(facts.firstLine)) {
    remarks.push({
      code: 'first-line-heading',
      message: `That line is a heading. Whether ${rules.name} keeps its “#” is not known.`,
      fix: CASES['no-description'].advice,
    });
  }
  return {
    ...identity,
    status: 'listed',
    description,
    remarks: [...remarksFor('first-line', 'misread'), ...remarks, ...naming],
  };
}
