import { z } from 'zod';
import { verbatim } from '../../../shared/messages/message.ts';
import { layerSchema } from '../../../shared/stack/stack-schema.ts';
import { CLASH_CHOICES } from '../import-export/index.ts';
import { procedure } from './base.ts';
import { amongChosen, chosenSecrets } from './chosen-secrets.ts';

const opened = z.object({ id: z.string() });

export const importExportApi = {
  begin: procedure.handler(({ context: { core } }) => core.importExport.imports.begin()),
  upload: procedure
    .input(opened.extend({ path: z.string(), chunk: z.instanceof(Blob) }))
    .handler(async ({ context: { core }, input }) =>
      core.importExport.imports.upload(input.id, input.path, await input.chunk.bytes()),
    ),
  stage: procedure
    .input(opened.extend({ source: z.string().trim().min(1).optional() }))
    .handler(({ context: { core }, input, signal }) =>
      core.importExport.imports.stage(input.id, input.source, { signal }),
    ),
  uncertainNames: procedure
    .input(opened)
    .handler(({ context: { core }, input }) => core.importExport.imports.uncertainNames(input.id)),
  readNamesAs: procedure
    .input(opened.extend({ encoding: z.string() }))
    .handler(({ context: { core }, input, signal }) =>
      core.importExport.imports.readNamesAs(input.id, input.encoding, signal),
    ),
  progress: procedure
    .input(opened)
    .handler(
      ({ context: { core }, input }) =>
        core.operations.running('import').find(({ subject }) => subject === input.id)?.label ??
        verbatim(''),
    ),
  preview: procedure
    .input(opened.extend({ layer: layerSchema }))
    .handler(({ context: { core }, input }) =>
      core.importExport.imports.preview(input.id, input.layer),
    ),
  details: procedure
    .input(opened.extend({ index: z.int() }))
    .handler(({ context: { core }, input }) =>
      core.importExport.imports.details(input.id, input.index),
    ),
  apply: procedure
    .input(
      opened.extend({
        layer: layerSchema,
        choices: z.array(z.object({ index: z.int(), onClash: z.enum(CLASH_CHOICES) })),
      }),
    )
    .handler(({ context: { core }, input, signal }) =>
      core.importExport.imports.apply(input.id, input.layer, input.choices, signal),
    ),
  discard: procedure
    .input(opened)
    .handler(({ context: { core }, input }) => core.importExport.imports.discard(input.id)),

  export: procedure
    .input(
      z.object({ paths: z.array(z.string()), includeEvals: z.boolean(), secrets: chosenSecrets }),
    )
    .handler(async ({ context: { core }, input, signal }) => {
      const { bytes, leftOut } = await core.importExport.pack(input.paths, {
        includeEvals: input.includeEvals,
        includesSecret: amongChosen(input.secrets),
        signal,
      });
      return { archive: new Blob([bytes]), leftOut };
    }),
  origin: procedure
    .input(z.object({ path: z.string() }))
    .handler(({ context: { core }, input }) => core.importExport.origin(input.path)),
};
