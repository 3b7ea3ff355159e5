import { count, formatNumber } from '../count.ts';
import { modelLabel, parseModel } from '../models/model-choice.ts';
import type { Comparison } from './compare.ts';
import type { ResultColumn } from './grid.ts';
import type { PlannedCase } from './run-record.ts';
import type { CellScore, Summary, Verdict } from './score.ts';
import type { Proportion } from './statistics.ts';

// The screen, the terminal and the reports say these things in the same words.

export const VERDICT_WORDS: Record<Verdict, string> = {
  pass: 'Pass',
  fail: 'Fail',
  error: 'No score',
};

export function percent(rate: number): string {
  return `${Math.round(rate * 100)}%`;
}

export function describeProportion(value: Proportion | null): string {
  return value
    ? `${percent(value.rate)} (${percent(value.low)} to ${percent(value.high)})`
    : 'undefined';
}

export function describeModel(name: string): string {
  const model = parseModel(name);
  return model ? modelLabel(model) : name;
}

export function describeColumn({
  setupName,
  modelName,
}: Pick<ResultColumn, 'setupName' | 'modelName'>): string {
  return `${setupName} · ${describeModel(modelName)}`;
}

export function describeExpectation(planned: PlannedCase): string {
  if (planned.kind === 'task') return `task ${planned.id}`;
  return planned.shouldTrigger ? 'should load' : 'should not load';
}

export function describeCell(planned: PlannedCase, cell: CellScore): string {
  if (cell.skipped) return `Skipped where ${cell.skipped}.`;
  if (!cell.rate) return cell.firstError ?? 'Not run';
  const instead = cell.loadedInstead.map(([name, times]) => `${name} (${times})`).join(', ');
  return [
    `${planned.kind === 'trigger' ? 'Loaded' : 'Passed'} in ${cell.rate.count} of ${cell.rate.total}`,
    planned.kind === 'trigger' && instead && `went to ${instead}`,
    cell.failedChecks.length > 0 && `not met: ${cell.failedChecks.join('; ')}`,
    cell.scriptRefused && 'a script was not allowed to run',
    cell.errors > 0 && `${count(cell.errors, 'error')} not scored`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function describeSummary({ passed, failed, errors, skipped }: Summary): string {
  return [
    `${passed} passed`,
    `${failed} failed`,
    errors > 0 && `${errors} without a score`,
    skipped > 0 && `${skipped} skipped`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function describeComparison({
  cases,
  difference,
  pValue,
  exceedsNoise,
}: Comparison): string {
  if (difference === null || pValue === null)
    return 'No case has a score on both sides, so nothing can be compared.';
  const points = Math.round(Math.abs(difference) * 100);
  if (Math.abs(difference) < 1e-9) return `No difference on average over ${count(cases, 'case')}.`;
  const size = `${count(points, 'point')} ${difference > 0 ? 'better' : 'worse'} over ${count(cases, 'case')}`;
  const chance = pValue < 0.001 ? 'p < 0.001' : `p = ${pValue.toFixed(3)}`;
  return `${size}, which ${exceedsNoise ? 'exceeds the noise' : 'could be noise'} (${chance}).`;
}

/** Where a server reports no usage, our own estimate is counted in its place. */
export function describeTokens(tokens: number): string {
  return tokens === 0 ? 'no tokens' : `about ${count(Number(tokens.toPrecision(3)), 'token')}`;
}

export function describeEstimate(
  estimate: Record<'cases' | 'trials' | 'requests' | 'mostRequests' | 'tokens', number>,
): string {
  const size = `${count(estimate.cases, 'case')}, ${count(estimate.trials, 'trial')}`;
  if (estimate.requests === 0) return `${size}: no requests and no tokens.`;
  const tokens = Number(estimate.tokens.toPrecision(2));
  return `${size}: about ${count(estimate.requests, 'request')} (at most ${formatNumber(estimate.mostRequests)}) and an estimated ${count(tokens, 'token')}.`;
}

export const STOP_WORDS = {
  cancelled: 'The run was cancelled.',
  capped: 'The run stopped at its token cap.',
  failed: 'The run could not go on.',
  interrupted: 'The run was interrupted.',
} as const;
