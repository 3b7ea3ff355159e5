import { count } from '../../../../shared/count.ts';
import { judgedSentences } from '../../../../shared/evals/cases.ts';
import { columnsOf, KEYWORD_NAME, skipReason } from '../../../../shared/evals/grid.ts';
import type { RunPlan } from '../../../../shared/evals/run-record.ts';
import { countNames } from '../../../../shared/evals/score.ts';
import { describeModel } from '../../../../shared/evals/wording.ts';
import type { AgentOptions } from '../../../../shared/turns/agent-options.ts';
import type { StackView } from '../../library/index.ts';

const NAMED_SKILLS = 5;

function unlisted(view: StackView, skills: readonly string[]): string[] {
  const names = skills.filter((name) => {
    const winner = view.find(name)?.winner;
    return !winner || winner.fields.manualOnly || view.hiddenBy(name);
  });
  const more = names.length > NAMED_SKILLS ? ` and ${names.length - NAMED_SKILLS} more` : '';
  return names.length === 0
    ? []
    : [
        `Not offered in ${view.stack.name} (missing, broken, switched off or manual only): ${names.slice(0, NAMED_SKILLS).join(', ')}${more}.`,
      ];
}

/** Whatever would make a score mean less than it seems to. */
export function planNotes(
  plan: RunPlan,
  views: readonly StackView[],
  options: AgentOptions,
): string[] {
  const columns = columnsOf(plan);
  const skipped = plan.cases.flatMap((planned) => [
    ...new Set(columns.flatMap((column) => skipReason(plan, planned, column) ?? [])),
  ]);
  const modelWritten = plan.cases.filter((planned) => planned.modelWritten).length;
  const isJudged = plan.cases.some(
    (planned) => planned.kind === 'task' && judgedSentences(planned).length > 0,
  );
  const skills = [...new Set(plan.cases.map(({ skill }) => skill))];
  return [
    plan.models.includes(KEYWORD_NAME) &&
      'Keyword matching is not a model. It shows which words are shared, not what a model would choose, and its repeats are all alike.',
    ...views.flatMap((view) => unlisted(view, skills)),
    options.disabledTools.length > 0 &&
      `These tools are switched off in the settings: ${options.disabledTools.join(', ')}.`,
    ...countNames(skipped).map(
      ([reason, cases]) => `${count(cases, 'case')} skipped where ${reason}.`,
    ),
    modelWritten > 0 &&
      `${modelWritten} of ${count(plan.cases.length, 'case')} ${modelWritten === 1 ? 'is' : 'are'} model-written.`,
    isJudged &&
      plan.judge &&
      `Expectations are model-judged, by ${describeModel(plan.judge)}${plan.models.includes(plan.judge) ? ', which judges its own work' : ''}.`,
  ].filter((note) => typeof note === 'string');
}
