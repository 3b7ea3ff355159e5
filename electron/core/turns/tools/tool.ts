import { z } from 'zod';
import { errorText, explainError, SkillstackError } from '../../../../shared/errors.ts';
import { verbatim } from '../../../../shared/messages/message.ts';
import type { ToolName } from '../../../../shared/turns/agent-options.ts';
import type { Action, Activity } from '../../../../shared/turns/events.ts';

export interface ToolContext {
  signal?: AbortSignal | undefined;
  report?: (activity: Activity) => void;
  /** Throws to refuse. Without it, everything goes ahead. */
  permit?: (action: Action) => Promise<void>;
}

export interface ToolResult {
  /** For the model. */
  text: string;
  /** A code, when the call failed. */
  failure?: string;
}

/** A tool in a form that suits any framework. */
export interface Tool {
  name: ToolName;
  description: string;
  input: z.ZodObject;
  /** Checks its input and never rejects: a failure is a result that the model can act on. */
  run(input: unknown, context?: ToolContext): Promise<ToolResult>;
}

/** A refusal that only the model reads, and which is therefore never translated. */
export function toolError(code: string, text: string, nextStep?: string): SkillstackError {
  return new SkillstackError(code, verbatim(text), {
    nextStep: nextStep === undefined ? undefined : verbatim(nextStep),
  });
}

export function failedResult(error: unknown): ToolResult {
  return { text: `Error: ${errorText(error)}`, failure: explainError(error).code };
}

/** Models send null for an argument that they mean to leave out. */
function withoutNulls(input: unknown): unknown {
  if (!(input instanceof Object)) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}

export function defineTool<Input extends z.ZodObject>(
  definition: Pick<Tool, 'name' | 'description'> & { input: Input },
  work: (input: z.output<Input>, context: ToolContext) => Promise<string>,
): Tool {
  return {
    ...definition,
    async run(input, context = {}) {
      const parsed = definition.input.safeParse(withoutNulls(input ?? {}));
      if (!parsed.success) {
        const fault =
          typeof input === 'string'
            ? 'They are not a valid JSON object.'
            : z.prettifyError(parsed.error);
        return {
          text: `Error: The arguments for ${definition.name} are wrong. ${fault}`,
          failure: 'invalid-arguments',
        };
      }
      return work(parsed.data, context).then((text) => ({ text }), failedResult);
    },
  };
}

/** A tool's input as JSON Schema, without its dialect, which some providers refuse. */
export function toInputSchema(input: z.ZodObject): Record<string, unknown> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, {
    target: 'draft-7',
    io: 'input',
  });
  return schema;
}
