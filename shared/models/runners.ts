import { message, verbatim, type Message } from '../messages/message.ts';
import { connectionName, type ConnectionNames } from './connections.ts';
import { KEYWORD, parseModel, type ModelChoice, type RealModel } from './model-choice.ts';

/** What a runner can do. Code asks for one of these, and never which runner it has. */
export interface Abilities {
  /** Its choices are a model's. Nothing else may be shown or scored as if they were. */
  isModel: boolean;
  /** It answers a message and works with tools, beyond choosing a skill. */
  doesTasks: boolean;
  /** It can judge work, and write skills, cases and descriptions. */
  writes: boolean;
  spendsTokens: boolean;
}

/** What takes the assistant's side in a turn, as far as screens and plans need to know it. */
export interface RunnerFacts extends Abilities {
  label: Message;
}

const MODEL: Abilities = { isModel: true, doesTasks: true, writes: true, spendsTokens: true };

const KEYWORD_MATCHING: RunnerFacts = {
  isModel: false,
  doesTasks: false,
  writes: false,
  spendsTokens: false,
  label: message('runner.keyword'),
};

export function runnerOf(choice: ModelChoice, names?: ConnectionNames): RunnerFacts {
  if (choice.provider === KEYWORD.provider) return KEYWORD_MATCHING;
  const connection = connectionName(choice, names);
  return { ...MODEL, label: message('runner.model', { id: choice.id, connection }) };
}

/** By the name that a run's record has for it. A name that we cannot read is shown as it is. */
export function runnerNamed(name: string, names?: ConnectionNames): RunnerFacts {
  const choice = parseModel(name);
  return choice ? runnerOf(choice, names) : { ...MODEL, label: verbatim(name) };
}

export function canWrite(choice: ModelChoice | null | undefined): choice is RealModel {
  return choice ? runnerOf(choice).writes : false;
}
