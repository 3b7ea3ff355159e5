import { Option } from 'commander';
import { createAgent, type Agent } from '../electron/core/agent/create-agent.ts';
import { createFoundation, type Foundation } from '../electron/core/foundation.ts';
import { createModels, type Models } from '../electron/core/models/create-models.ts';
import { LISTING_FORMATS } from '../shared/stack/listing.ts';
import { runAndClose } from './with-foundation.ts';

export type AgentCore = Foundation & { models: Models; agent: Agent };

export function formatOption(): Option {
  return new Option(
    '--format <format>',
    "how skills are offered to the model (default: the app's)",
  ).choices(LISTING_FORMATS);
}

/** For a command that needs the agent and no other feature. */
export function withAgent(job: (core: AgentCore) => Promise<void>): Promise<void> {
  const foundation = createFoundation();
  const models = createModels(foundation);
  return runAndClose({ ...foundation, models, agent: createAgent({ ...foundation, models }) }, job);
}
