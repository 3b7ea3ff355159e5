import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import type { Command } from 'commander';
import { z } from 'zod';
import { attempt } from '../../electron/core/backends/index.ts';
import { resolveUserPath } from '../../electron/core/storage/index.ts';
import { userError } from '../../shared/errors.ts';
import { mergeShards, type Shard } from '../../shared/evals/merge.ts';
import { runRecordSchema } from '../../shared/evals/run-record.ts';
import { decodeText } from '../../shared/skill/text-file.ts';
import { addReportOptions, reportRun, type ReportOptions } from '../test-output.ts';
import { withFoundation } from '../with-foundation.ts';

const resultSchema = z.object({ run: runRecordSchema });

async function readShard(file: string): Promise<Shard> {
  const { text } = decodeText(await readFile(resolveUserPath(file, homedir())));
  const { data } = resultSchema.safeParse(attempt((): unknown => JSON.parse(text)));
  if (data) return { file, record: data.run };
  throw userError('not-a-result', { file });
}

export function define(command: Command): void {
  addReportOptions(command.argument('<file...>', 'the JSON result of each shard')).action(
    (files: string[], flags: ReportOptions) =>
      withFoundation(async (foundation) =>
        reportRun(mergeShards(await Promise.all(files.map(readShard))), flags, foundation),
      ),
  );
}
