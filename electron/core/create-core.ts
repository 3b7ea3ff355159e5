import { createAgentViews } from './agent-views/create-agent-views.ts';
import { createAgent } from './agent/create-agent.ts';
import { createAuthoring } from './authoring/create-authoring.ts';
import type { Channel } from './changes.ts';
import { createChats } from './chats/create-chats.ts';
import { createDrafts } from './drafts/create-drafts.ts';
import { createEditing } from './editing/create-editing.ts';
import { createEvals } from './evals/create-evals.ts';
import { createFoundation, type Foundation } from './foundation.ts';
import type { Host } from './host.ts';
import { createModels } from './models/create-models.ts';
import { createPublish } from './publish/create-publish.ts';
import { createRequests, type DesktopRequest } from './requests.ts';
import { createTeams } from './teams/create-teams.ts';
import { createTransfer } from './transfer/create-transfer.ts';

export interface Core extends Foundation {
  host: Host;
  requests: Channel<DesktopRequest>;
  authoring: ReturnType<typeof createAuthoring>;
  transfer: ReturnType<typeof createTransfer>;
  drafts: ReturnType<typeof createDrafts>;
  editing: ReturnType<typeof createEditing>;
  models: ReturnType<typeof createModels>;
  agent: ReturnType<typeof createAgent>;
  agentViews: ReturnType<typeof createAgentViews>;
  chats: ReturnType<typeof createChats>;
  teams: ReturnType<typeof createTeams>;
  evals: ReturnType<typeof createEvals>;
  publish: ReturnType<typeof createPublish>;
}

/** The one place where the features are wired together. It touches nothing until they are used. */
export function createCore({ host, env }: { host: Host; env?: NodeJS.ProcessEnv }): Core {
  const foundation = createFoundation(env);
  const authoring = createAuthoring(foundation);
  const writing = { ...foundation, host, authoring };
  const drafts = createDrafts(writing);
  const agentViews = createAgentViews(writing);
  const models = createModels(foundation);
  const agent = createAgent({ ...foundation, models });
  const running = { ...writing, models, agent, drafts, agentViews };
  const chats = createChats(running);
  const testing = { ...running, chats };

  return {
    ...testing,
    requests: createRequests(),
    editing: createEditing({ ...writing, drafts }),
    transfer: createTransfer(writing),
    teams: createTeams(writing),
    evals: createEvals(testing),
    publish: createPublish(writing),
  };
}
