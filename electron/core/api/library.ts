import { z } from 'zod';
import { pageOfRows, ROW_FILTERS } from '../library/library-rows.ts';
import { librarySettingsSchema } from '../library/library-settings.ts';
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
