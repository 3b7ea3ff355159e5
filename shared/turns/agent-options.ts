import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { DEFAULT_TEMPLATE, LISTING_FORMATS, LOAD_METHODS } from '../stack/listing.ts';

export const TOOL_NAMES = [
  'skill__list_skills',
  'skill__load_skill',
  'skill__read_content',
  'skill__execute_script',
  'request_load_skill_permission',
  'read_file',
  'list_dir',
  'write_file',
  'remove_file',
] as const;

export type ToolName = (typeof TOOL_NAMES)[number];

/** Each step resends the whole chat, so a slip of the keyboard here could cost real money. */
export const MOST_STEPS = 200;

/** How the agent behaves. These are settings, and a chat or a test run may override any. */
export const agentOptionsSchema = z.object({
  /** The user's own, at the head of the system prompt. */
  instructions: z.string().default(''),
  format: z.enum(LISTING_FORMATS).default('tools'),
  template: z.string().default(DEFAULT_TEMPLATE),
  templateLoadsBy: z.enum(LOAD_METHODS).default('tool'),
  disabledTools: z.array(z.enum(TOOL_NAMES)).default([]),
  askBeforeLoad: z.boolean().default(false),
  restrictToAllowedTools: z.boolean().default(false),
  simulateRemoval: z.boolean().default(true),
  maxSteps: z.int().min(1).max(MOST_STEPS).default(LIMITS.turnSteps),
});

export type AgentOptions = z.infer<typeof agentOptionsSchema>;
