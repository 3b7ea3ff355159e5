import { message } from '../messages/message.ts';
import { cellsOf } from '../text-width.ts';
import type { WholeDescriptionBudget } from './agent-rules.ts';
import type { AgentSettings } from './agent-settings.ts';
import { demote, type AgentEntry, type BudgetUse } from './agent-view.ts';

// The budget counts wide characters double, as a terminal does.
const nameCost = ({ name, alias }: AgentEntry): number =>
  cellsOf(alias ? `- ${name} (${alias})\n` : `- ${name}\n`);
const descriptionCost = ({ description }: AgentEntry): number =>
  description === null ? 0 : cellsOf(`: ${description}`);

/** Every name stays. Descriptions are kept whole while they fit: recently used first, then in order. */
export function fitWholeDescriptions(
  agent: string,
  budget: WholeDescriptionBudget,
  shown: readonly AgentEntry[],
  window: number,
  settings: AgentSettings,
): BudgetUse {
  const [, perToken = 0] = budget.charactersPerToken.find(([smallest]) => window >= smallest) ?? [];
  const limit =
    settings.budget ?? Math.floor(window * perToken * (settings.budgetFraction ?? budget.fraction));
  const names = shown.reduce((sum, entry) => sum + nameCost(entry), budget.builtInCharacters);
  const wanted = shown.reduce((sum, entry) => sum + descriptionCost(entry), names);
  const reason = {
    code: 'over-budget',
    message: message('over-budget.characters', { agent, limit }),
    fix: message('remedy.whole-descriptions'),
  };

  const lastUsed = ({ name }: AgentEntry): number => settings.lastUsed?.(name) ?? 0;
  let room = Math.max(0, limit - names);
  for (const entry of shown.toSorted((left, right) => lastUsed(right) - lastUsed(left))) {
    const cost = descriptionCost(entry);
    if (cost <= room) room -= cost;
    else demote(entry, 'name-only', reason);
  }
  return { unit: 'characters', limit, wanted };
}
