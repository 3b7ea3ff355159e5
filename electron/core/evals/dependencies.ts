import type { Agent } from '../agent/create-agent.ts';
import type { Authoring } from '../authoring/create-authoring.ts';
import type { Foundation } from '../foundation.ts';
import type { Models } from '../models/create-models.ts';

export type EvalsDependencies = Foundation & { authoring: Authoring; models: Models; agent: Agent };
