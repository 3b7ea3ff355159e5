// Programs get a text wherever the app itself keeps a message.
import type { Executor as AnyExecutor } from '../electron/core/scripts/index.ts';
import type { InEnglish } from '../shared/messages/say.ts';
import type { ScriptResult as AnyScriptResult } from '../shared/scripts/script-result.ts';
import type { Problem as CodedProblem } from '../shared/skill/problem.ts';

export type Executor = AnyExecutor<string>;
export type ScriptResult = AnyScriptResult<string>;
export type Problem = InEnglish<CodedProblem>;
