import type { Message } from '../messages/message.ts';
import { compareText } from '../stack/precedence.ts';
import type { TriggerCase } from './cases.ts';
import { compareColumns, type Comparison } from './compare.ts';
import { caseText, cellId, type RunRecord } from './run-record.ts';
import {
  scoreColumn,
  trialsByCell,
  type ColumnScore,
  type ScoredRow,
  type ScoredRun,
} from './score.ts';

const HELD_OUT_SHARE = 0.4;

/**
 * Holds out 40% of the messages that should trigger and 40% of the rest. `order` shuffles them the
 * same way every time. A message that is written twice stays on one side.
 */
export function chooseHeldOut(
  cases: readonly TriggerCase[],
  order: (query: string) => string,
): number[] {
  const heldOut = new Set(
    [true, false].flatMap((wanted) => {
      const queries = new Set(
        cases
          .filter(({ shouldTrigger }) => shouldTrigger === wanted)
          .map(({ query }) => order(query)),
      );
      return [...queries].sort(compareText).slice(0, Math.round(queries.size * HELD_OUT_SHARE));
    }),
  );
  return cases.flatMap(({ query }, index) => (heldOut.has(order(query)) ? [index] : []));
}

export interface Candidate {
  name: Message;
  description: string;
  training: ColumnScore;
  heldOut: ColumnScore;
  /** Neighbours' messages on which this skill was loaded in half of the trials or more. */
  taken: { skill: string; query: string }[];
}

export interface Improvement {
  skill: string;
  /** The current description first. */
  candidates: Candidate[];
  neighbourCases: number;
  /** 0 when no rewrite beats the current description. */
  winner: number;
  /** It has not ended, so the winner is only the best so far. */
  isPartial: boolean;
  /** The winner against the current description, on the held-out cases. */
  comparison: Comparison | null;
}

export function splitRows(
  { plan }: RunRecord,
  { rows }: ScoredRun,
): Record<'training' | 'heldOut' | 'neighbours', ScoredRow[]> {
  const held = new Set(plan.improvement?.heldOut);
  const isOwn = (row: ScoredRow): boolean => row.case.skill === plan.improvement?.skill;
  return {
    training: rows.filter((row) => isOwn(row) && !held.has(row.index)),
    heldOut: rows.filter((row) => held.has(row.index)),
    neighbours: rows.filter((row) => !isOwn(row)),
  };
}

/** The held-out cases alone choose the winner, and a tie keeps the earlier description. */
export function judgeImprovement(record: RunRecord, scored: ScoredRun): Improvement | null {
  if (!record.plan.improvement) return null;
  const { skill } = record.plan.improvement;
  const { training, heldOut, neighbours } = splitRows(record, scored);
  const byCell = trialsByCell(record.trials.filter(({ error }) => error === null));

  const candidates = record.plan.setups.map(({ name, description = '' }, setup) => ({
    name,
    description,
    training: scoreColumn(training, setup),
    heldOut: scoreColumn(heldOut, setup),
    taken: neighbours.flatMap((row) => {
      const trials = byCell.get(cellId({ case: row.index, model: 0, setup })) ?? [];
      const takes = trials.filter(({ loaded }) => loaded.includes(skill)).length;
      return takes > 0 && takes * 2 >= trials.length
        ? { skill: row.case.skill, query: caseText(row.case) }
        : [];
    }),
  }));

  // Only cases with a score on both sides count, so that errors can neither win nor lose it.
  const heldOutOnly = { columns: scored.columns, rows: heldOut };
  const [current, ...rewrites] = scored.columns;
  const gain = ({ fixed, broke }: Comparison): number => fixed.length - broke.length;
  const [best = null] = (
    current ? rewrites.map((rewrite) => compareColumns(heldOutOnly, current, rewrite)) : []
  )
    .filter((comparison) => gain(comparison) > 0)
    .sort((left, right) => gain(right) - gain(left));
  return {
    skill,
    candidates,
    neighbourCases: neighbours.length,
    winner: best?.after.setup ?? 0,
    isPartial: record.mayTryMore === true || scored.missingTrials > 0,
    comparison: best,
  };
}
