import { AGENTS } from '../../shared/agents/agents.ts';
import type { Command } from '../shell/command.ts';
import { navigate } from '../shell/navigation.ts';

export const commands: Command[] = AGENTS.map(({ id, name }) => ({
  id: `agent-${id}`,
  label: `See the skills as ${name} does`,
  group: 'Agents',
  run: () => navigate({ screen: 'agents', agent: id }),
}));
