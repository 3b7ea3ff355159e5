import { agentApi } from './agent.ts';
import { agentsApi } from './agents.ts';
import { appApi } from './app.ts';
import { authoringApi } from './authoring.ts';
import { chatsApi } from './chats.ts';
import { editorApi } from './editor.ts';
import { evalsApi } from './evals.ts';
import { libraryApi } from './library.ts';
import { modelsApi } from './models.ts';
import { publishApi } from './publish.ts';
import { stacksApi } from './stacks.ts';
import { teamsApi } from './teams.ts';
import { transferApi } from './transfer.ts';

export const router = {
  app: appApi,
  library: libraryApi,
  stacks: stacksApi,
  editor: editorApi,
  authoring: authoringApi,
  transfer: transferApi,
  models: modelsApi,
  agent: agentApi,
  chats: chatsApi,
  teams: teamsApi,
  agents: agentsApi,
  publish: publishApi,
  evals: evalsApi,
};

export type Router = typeof router;
