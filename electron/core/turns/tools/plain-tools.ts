import type { Message } from '../../../../shared/messages/message.ts';
import type { SkillLoader } from '../../loaders/index.ts';
import type { Executor } from '../../scripts/index.ts';
import { createSkillTools } from './skill-tools.ts';
import { toInputSchema } from './tool.ts';

export type SkillToolName =
  'skill__list_skills' | 'skill__load_skill' | 'skill__read_content' | 'skill__execute_script';

/** A tool in plain data, so that a program needs no particular schema library to offer it. */
export interface SkillTool {
  name: SkillToolName;
  description: string;
  /** JSON Schema. */
  inputSchema: { type: 'object'; [keyword: string]: unknown };
  /** Checks its input and never rejects: `text` is for the model, and `failure` is a code. */
  run(
    input: unknown,
    options?: { signal?: AbortSignal | undefined },
  ): Promise<{ text: string; failure?: string }>;
}

/** The tools that the app gives a model. Without an executor, the one that runs scripts is left out. */
export function createPlainSkillTools({
  loader,
  executor,
}: {
  loader: SkillLoader;
  executor?: Executor<Message | string> | undefined;
}): SkillTool[] {
  return createSkillTools({ loader, executor }).map((tool) => {
    return {
      name: tool.name as SkillToolName,
      description: tool.description,
      inputSchema: { ...toInputSchema(tool.input), type: 'object' },
      run: (input, options) => tool.run(input, { signal: options?.signal }),
    };
  });
}
