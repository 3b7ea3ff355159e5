import { message } from '../messages/message.ts';
import { compareText } from '../stack/precedence.ts';
import type { AgentRules, CaseRules, Scope } from './agent-rules.ts';
import type { AgentSettings } from './agent-settings.ts';
import {
  demote,
  isShown,
  STATUSES,
  type AgentEntry,
  type AgentView,
  type BudgetUse,
  type Remark,
  type Status,
} from './agent-view.ts';
import { fitEvenShares } from './fit-even-shares.ts';
import { fitWholeDescriptions } from './fit-whole-descriptions.ts';
import { readAsAgent, type FileLocation } from './read-as-agent.ts';
import { settleClashes, type Contender } from './settle-clashes.ts';
import type { SkillFacts } from './skill-facts.ts';

/** A skills folder on this computer, as one agent regards it. */
export interface Root {
  path: string;
  scope: Scope;
  rank?: number | undefined;
  distance?: number;
  cases?: CaseRules | undefined;
  /** A plugin's name, which goes before its skills' with a colon. */
  prefix?: string;
  /** Why the agent gets nothing from here. */
  skipped?: { status: Status; reason: Remark } | undefined;
}

export interface FoundFile extends FileLocation {
  path: string;
  realPath: string;
  /** Its own name, or its folder's. */
  skill: string;
  facts: SkillFacts;
}

export interface Candidate extends Contender {
  realPath: string;
}

/** The markup around one entry of an XML listing, roughly. */
const ENTRY_MARKUP = 70;

export function toCandidate(rules: AgentRules, root: Root, file: FoundFile): Candidate {
  const reading = readAsAgent(rules, file.facts, file, root.cases);
  const entry: AgentEntry = {
    ...reading,
    path: file.path,
    skill: file.skill,
    scope: root.scope,
    root: root.path,
    links: [],
  };
  if (root.prefix) Object.assign(entry, { name: `${root.prefix}:${entry.name}`, alias: undefined });
  if (root.skipped)
    Object.assign(entry, {
      status: root.skipped.status,
      description: null,
      remarks: [root.skipped.reason],
    });
  return {
    entry,
    realPath: file.realPath,
    hash: file.facts.hash,
    rank: root.rank ?? 0,
    distance: root.distance ?? 0,
  };
}

/** One file reached by several paths counts once, by the path that does best. */
function mergeLinks(candidates: readonly Candidate[]): Candidate[] {
  const standing = ({ entry }: Candidate): number => STATUSES.indexOf(entry.status);
  const isLink = ({ entry, realPath }: Candidate): number => Number(entry.path !== realPath);
  return [...Map.groupBy(candidates, ({ realPath }) => realPath).values()].flatMap((same) => {
    const [best, ...others] = same.sort(
      (left, right) =>
        standing(left) - standing(right) ||
        right.rank - left.rank ||
        left.distance - right.distance ||
        isLink(left) - isLink(right),
    );
    if (best) best.entry.links = others.map(({ entry }) => entry.path);
    return best ?? [];
  });
}

function applySwitches(candidates: readonly Candidate[], { switchOf }: AgentSettings): void {
  for (const { entry, realPath } of candidates) {
    const found = isShown(entry)
      ? switchOf?.({ name: entry.name, path: entry.path, realPath })
      : undefined;
    if (found) demote(entry, found.to, found.reason);
  }
}

/** Bringing in a second skill of a name would only clash with the first. */
function adviseAgainstSecondCopies(agent: string, entries: readonly AgentEntry[]): void {
  const shownAt = new Map(entries.filter(isShown).map(({ skill, path }) => [skill, path]));
  for (const entry of entries) {
    const path = entry.status === 'not-found' ? shownAt.get(entry.skill) : undefined;
    if (path === undefined) continue;
    const fix = message('remedy.second-copy', { agent, path });
    entry.remarks = entry.remarks.map((remark) => ({ ...remark, fix }));
  }
}

function keepFirstAliases(shown: readonly AgentEntry[]): void {
  const taken = new Set(shown.map(({ name }) => name));
  for (const entry of shown) {
    if (entry.alias === undefined) continue;
    if (taken.has(entry.alias)) entry.alias = undefined;
    else taken.add(entry.alias);
  }
}

function fitBudget(
  rules: AgentRules,
  shown: readonly AgentEntry[],
  settings: AgentSettings,
): BudgetUse | null {
  const { budget, defaultContextTokens = 0 } = rules;
  const window = settings.contextTokens ?? defaultContextTokens;
  if (!budget) return null;
  if (budget.kind === 'even-shares') return fitEvenShares(rules, budget, shown, window, settings);
  if (budget.kind === 'whole-descriptions')
    return fitWholeDescriptions(
      rules.name,
      budget,
      shown,
      window || defaultContextTokens,
      settings,
    );
  const wanted = shown.reduce(
    (sum, { name, description }) => sum + name.length + (description?.length ?? 0) + ENTRY_MARKUP,
    0,
  );
  return { unit: 'characters', limit: budget.characters, wanted };
}

/** The one engine: from what an agent makes of each file to what its model is shown. */
export function buildView(
  rules: AgentRules,
  found: readonly Candidate[],
  settings: AgentSettings,
): AgentView {
  const candidates = mergeLinks(found);
  applySwitches(candidates, settings);
  // A name that is turned off is hidden whichever copy would have won.
  const ambiguous = settleClashes(
    rules,
    candidates.filter(({ entry }) => entry.remarks[0]?.code !== 'turned-off'),
  );

  const place = (entry: AgentEntry): number => rules.order.indexOf(entry.scope);
  const entries = candidates
    .map(({ entry }) => entry)
    .sort(
      (left, right) =>
        place(left) - place(right) ||
        compareText(left.name, right.name) ||
        compareText(left.path, right.path),
    );
  const shown = entries.filter(isShown);
  keepFirstAliases(shown);
  adviseAgainstSecondCopies(rules.name, entries);
  const { omitsDescriptions } = settings;
  if (omitsDescriptions) {
    for (const entry of shown) {
      entry.remarks = entry.remarks.filter(
        ({ code }) => code !== 'description-cut' && code !== 'cut-by-comment',
      );
      demote(entry, 'name-only', omitsDescriptions);
    }
  }

  const budget = fitBudget(rules, shown, settings);
  const notes = [...rules.notes];
  if (rules.budget?.kind === 'rough' && budget && budget.wanted > budget.limit) {
    notes.unshift(
      message('agent-note.over-rough-budget', {
        limit: budget.limit,
        overflow: rules.budget.overflow,
      }),
    );
  }
  return {
    entries: [...entries.filter(isShown), ...entries.filter((entry) => !isShown(entry))],
    ambiguous,
    budget,
    notes,
  };
}
