import { resolve } from 'node:path';
import { inEnglish } from '../../../shared/messages/say.ts';
import type { Executor } from './executor.ts';
import { adviceFor } from './script-advice.ts';
import { baseEnvironment, placeVariables, withSkillOnPythonPath } from './script-environment.ts';

export interface ProcessExecutorOptions {
  /** Given to scripts as `WORKSPACE`. */
  workspace?: string;
  /** Added to a short base. The rest of this process's environment is withheld. */
  variables?: Record<string, string>;
}

/** Runs scripts as child processes with this process's own rights: there is no sandbox. */
export function createProcessExecutor({
  workspace,
  variables,
}: ProcessExecutorOptions = {}): Executor<string> {
  return {
    async run(request) {
      const { runProcess } = await import('./run-process.ts');
      const folder = workspace && resolve(workspace);
      const env = {
        ...baseEnvironment(process.env),
        ...placeVariables(request.root, folder),
        ...variables,
        ...(folder && { WORKSPACE: folder }),
      };
      const result = await runProcess(request, withSkillOnPythonPath(env, request.root));
      return { ...result, advice: inEnglish(adviceFor(result)) };
    },
  };
}
