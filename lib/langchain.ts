import { createMiddleware, tool, type AgentMiddleware } from 'langchain';
import type { SkillLoader } from '../electron/core/loaders/index.ts';
import type { Executor } from '../electron/core/scripts/index.ts';
import { createPlainSkillTools, type SkillToolName } from '../electron/core/turns/index.ts';
import type { SkillInfo } from '../shared/skill/skill.ts';
import { buildListing, listedSkills } from '../shared/stack/listing.ts';

export interface SkillsMiddlewareOptions {
  loader: SkillLoader;
  /** Runs skills' scripts, without asking. With none, the model cannot run any. */
  executor?: Executor<string>;
  excludeTools?: readonly SkillToolName[];
  /** What to add to the system prompt, given the skills on offer. Default: `buildListing`. */
  buildPrompt?: (skills: SkillInfo[]) => string | Promise<string>;
}

/** Gives an agent made with `createAgent` the loader's skills, as they are at each model call. */
export function createSkillsMiddleware({
  loader,
  executor,
  excludeTools = [],
  buildPrompt = buildListing,
}: SkillsMiddlewareOptions): AgentMiddleware {
  const tools = createPlainSkillTools({ loader, executor })
    .filter(({ name }) => !excludeTools.includes(name))
    .map((skillTool) =>
      tool(async (input, { signal }) => (await skillTool.run(input, { signal })).text, {
        name: skillTool.name,
        description: skillTool.description,
        schema: skillTool.inputSchema,
        // Without this, the model is not told which argument was wrong.
        verboseParsingErrors: true,
      }),
    );
  const ours = new Set<unknown>(tools);

  return createMiddleware({
    name: 'SkillstackMiddleware',
    tools,
    async wrapModelCall(request, handler) {
      const skills = listedSkills(await loader.list());
      if (skills.length === 0)
        return handler({
          ...request,
          tools: request.tools.filter((offered) => !ours.has(offered)),
        });
      const prompt = await buildPrompt(skills);
      if (prompt === '') return handler(request);
      const gap = request.systemMessage.text === '' ? '' : '\n\n';
      return handler({ ...request, systemMessage: request.systemMessage.concat(gap + prompt) });
    },
  });
}
