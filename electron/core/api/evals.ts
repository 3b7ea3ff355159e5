import { z } from 'zod';
import { taskCaseSchema, triggerCaseSchema } from '../../../shared/evals/cases.ts';
import { columnPairSchema } from '../../../shared/evals/conclude.ts';
import { COUNT_KINDS } from '../../../shared/evals/conclusion.ts';
import { checkRequestSchema } from '../../../shared/evals/change-check/request.ts';
import { cellSchema } from '../../../shared/evals/run-record.ts';
import { runRequestSchema } from '../../../shared/evals/run-request.ts';
import { summariseRun } from '../../../shared/evals/summary.ts';
import { writerSchema } from '../../../shared/models/model-choice.ts';
import {
  importCases,
  renderReport,
  REPORT_FORMATS,
  ROW_FILTERS,
  runResults,
} from '../evals/index.ts';
import { resolveUserPath } from '../storage/index.ts';
import { localeOf, onceProcedure, procedure, requestIdSchema, wordingOf } from './base.ts';
import { blindReviewApi } from './blind-review.ts';

const index = z.int().nonnegative();
const run = z.object({ id: z.string() });
const caseFile = requestIdSchema.extend({ skill: z.string(), turn: z.int().optional() });

const editOf = <Case extends z.ZodType>(one: Case) =>
  z.discriminatedUnion('action', [
    z.object({ action: z.literal('add'), cases: z.array(one) }),
    z.object({ action: z.literal('change'), was: one, to: one }),
    z.object({ action: z.literal('remove'), was: one }),
  ]);

export const evalsApi = {
  skills: procedure
    .input(z.object({ filter: z.string(), limit: z.int().positive().optional() }))
    .handler(({ context, input }) =>
      context.core.evals.skills(input.filter, input.limit, localeOf(context)),
    ),
  cases: procedure
    .input(z.object({ skill: z.string() }))
    .handler(({ context: { core }, input }) => core.evals.cases(input.skill)),
  changeCases: onceProcedure
    .input(
      z.discriminatedUnion('kind', [
        caseFile.extend({ kind: z.literal('triggers'), edit: editOf(triggerCaseSchema) }),
        caseFile.extend({
          kind: z.literal('tasks'),
          edit: editOf(taskCaseSchema),
          filesOf: z.int().optional(),
        }),
      ]),
    )
    .handler(({ context: { core }, input }) => core.evals.changeCases(input)),
  /** Only reads them, for review. */
  importCases: procedure
    .input(z.union([z.object({ text: z.string() }), z.object({ path: z.string() })]))
    .handler(({ context: { core }, input }) => importCases(input, core.homeFolder)),
  draftCases: procedure
    .input(z.object({ skill: z.string(), model: writerSchema, each: z.int().min(1).max(25) }))
    .handler(({ context: { core }, input, signal }) => core.evals.draftCases(input, signal)),

  estimate: procedure
    .input(runRequestSchema)
    .handler(({ context: { core }, input }) => core.evals.estimate(input)),
  start: onceProcedure
    .input(runRequestSchema.extend(requestIdSchema.shape))
    .handler(({ context: { core }, input, signal }) => core.evals.start(input, signal)),
  estimateCheck: procedure
    .input(checkRequestSchema)
    .handler(({ context: { core }, input }) => core.evals.estimateCheck(input)),
  startCheck: onceProcedure
    .input(checkRequestSchema.extend(requestIdSchema.shape))
    .handler(({ context: { core }, input, signal }) => core.evals.startCheck(input, signal)),
  resume: procedure
    .input(
      run.extend({
        maxTokens: z.int().positive().nullish(),
        maxDollars: z.number().positive().nullish(),
      }),
    )
    .handler(({ context: { core }, input }) =>
      core.evals.resume(input.id, input.maxTokens, input.maxDollars),
    ),
  cancel: procedure
    .input(run)
    .handler(({ context: { core }, input }) => core.evals.cancel(input.id)),
  remove: onceProcedure
    .input(run)
    .handler(({ context: { core }, input }) => core.evals.remove(input.id)),
  setDeleted: procedure
    .input(run.extend({ deleted: z.boolean() }))
    .handler(async ({ context: { core }, input }) => {
      if (input.deleted) await core.evals.remove(input.id);
      else core.evals.restore(input.id);
    }),

  history: procedure
    .input(z.object({ skill: z.string().optional() }))
    .handler(({ context: { core }, input }) => core.evals.history(input.skill)),
  status: procedure
    .input(run)
    .handler(({ context: { core }, input }) => core.evals.status(input.id)),
  results: procedure
    .input(
      run.extend({
        filter: z.enum(ROW_FILTERS),
        page: z.int().positive(),
        count: z.enum(COUNT_KINDS).optional(),
        take: index.optional(),
        compare: columnPairSchema.optional(),
      }),
    )
    .handler(({ context: { core }, input }) =>
      runResults(core.evals.record(input.id), input.filter, input.page, input),
    ),
  outdated: procedure
    .input(run)
    .handler(({ context: { core }, input }) => core.evals.outdated(input.id)),
  trials: procedure
    .input(run.extend({ cell: cellSchema }))
    .handler(({ context: { core }, input }) => core.evals.trials(input.id, input.cell)),
  content: procedure
    .input(z.object({ hash: z.string() }))
    .handler(({ context: { core }, input }) => core.evals.content(input.hash).toString('base64')),
  openAsChat: procedure
    .input(run.extend({ trial: cellSchema.extend({ repeat: index }) }))
    .handler(({ context, input }) =>
      context.core.evals.openAsChat(input.id, input.trial, wordingOf(context)),
    ),
  descriptionInUse: procedure
    .input(run)
    .handler(({ context: { core }, input }) => core.evals.descriptionInUse(input.id)),
  acceptDescription: procedure
    .input(run.extend({ setup: index }))
    .handler(({ context: { core }, input }) => core.evals.acceptDescription(input.id, input.setup)),

  review: blindReviewApi,

  report: procedure
    .input(run.extend({ format: z.enum(REPORT_FORMATS), compare: columnPairSchema.optional() }))
    .handler(({ context, input }) =>
      renderReport(
        summariseRun(context.core.evals.record(input.id), input.compare),
        input.format,
        wordingOf(context),
      ),
    ),
  writeLayout: onceProcedure
    .input(run.extend({ folder: z.string() }))
    .handler(({ context: { core }, input }) =>
      core.evals.writeLayout(input.id, resolveUserPath(input.folder, core.homeFolder)),
    ),
};
