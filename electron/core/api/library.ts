import { z } from 'zod';
import { pageOfRows, ROW_FILTERS } from '../library/library-rows.ts';
import { librarySettingsSchema } from '../library/library-settings.ts';
import { copyContent, skillDetail } from '../library/skill-detail.ts';
import { estimateTokenCost } from '../library/token-cost.ts';
import { procedure } from './base.ts';

const rowQuery = z.object({
  query: z.string().max(1000).default(''),
  filter: z.enum(ROW_FILTERS).default('all'),
});
const { sweepSeconds, maxSkillBytes } = librarySettingsSchema.shape;

export const libraryApi = {
  rows: procedure
    .input(rowQuery.extend({ offset: z.int().min(0).default(0), limit: z.int().min(0).max(200) }))
    .handler(async ({ context: { core }, input }) =>
      pageOfRows(await core.library.view(), core.library.search, input),
    ),
  layers: procedure.handler(async ({ context: { core } }) => {
    const view = await core.library.view();
    void core.library.search.prepare(view);
    return view.layers.map(({ layer, copies, problems }) => ({
      name: layer.name,
      skills: copies.length,
      problems,
    }));
  }),
  cost: procedure.handler(async ({ context: { core } }) =>
    estimateTokenCost(await core.library.view()),
  ),
  skill: procedure
    .input(z.object({ name: z.string() }))
    .handler(async ({ context: { core }, input }) =>
      skillDetail(await core.library.view(), input.name),
    ),
  content: procedure
    .input(z.object({ path: z.string() }))
    .handler(async ({ context: { core }, input }) =>
      copyContent(await core.library.locate(input.path)),
    ),
  reload: procedure.handler(({ context: { core } }) => core.library.refresh()),
  settings: procedure.handler(({ context: { core } }) => core.library.settings.get()),
  updateSettings: procedure
    .input(
      z
        .object({ sweepSeconds: sweepSeconds.unwrap(), maxSkillBytes: maxSkillBytes.unwrap() })
        .partial(),
    )
    .handler(({ context: { core }, input }) => core.library.settings.update(input)),
};
