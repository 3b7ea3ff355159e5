import type { Command } from 'commander';
import type { Core } from '../../electron/core/create-core.ts';
import type { UpdateNote } from '../../electron/core/import-export/index.ts';
import type { StackView } from '../../electron/core/library/index.ts';
import type { UpdateResult, UpdateStatus } from '../../electron/core/updates/index.ts';
import { failureMessage, userError, type Failure } from '../../shared/errors.ts';
import { say } from '../../shared/messages/say.ts';
import { EXIT, oneLine, printJson, printLines, printTable } from '../output.ts';
import { addStackOptions, chooseStack, type StackOptions } from '../stack-options.ts';
import { withCore } from '../with-core.ts';
import { cancelOnSignals } from '../with-foundation.ts';

interface UpdateOptions extends StackOptions {
  check?: boolean;
  ref?: string;
  json?: boolean;
}

interface Row extends Pick<UpdateStatus, 'name' | 'path' | 'layer' | 'conflicts'> {
  state: UpdateResult['state'] | 'available' | 'unreachable';
  source: string;
  /** The one that the skill had before this command, and the one at the source. */
  version: string | null;
  latest: string | null;
  notes: UpdateNote[];
  reason?: Failure | undefined;
}

/** Every copy of the names, or of all that the stack does not hide. */
async function pathsOf({ updates }: Core, view: StackView, names: string[]): Promise<string[]> {
  if (names.length === 0) {
    return view.resolutions
      .filter(({ name }) => view.hiddenBy(name) === null)
      .flatMap(({ copies }) => copies.map(({ path }) => path));
  }
  const paths: string[] = [];
  for (const name of names) {
    const copies = view.find(name)?.copies;
    if (!copies) throw userError('skill-not-found.named', { name });
    const statuses = await Promise.all(copies.map(({ path }) => updates.of(path)));
    if (!statuses.some(Boolean)) throw userError('no-source', { name });
    paths.push(...copies.map(({ path }) => path));
  }
  return paths;
}

function toRow(status: UpdateStatus): Row {
  const { name, path, layer, conflicts, source, latest, failure, blocked } = status;
  // What an earlier check found is not taken while its source is out of reach.
  const state = failure || status.state === 'unchecked' ? 'unreachable' : status.state;
  return {
    name,
    state,
    path,
    layer,
    source: source.address,
    version: source.version ?? null,
    latest: latest?.version ?? null,
    conflicts,
    notes: state === 'available' && !blocked ? status.notes : [],
    reason: failure ?? blocked,
  };
}

function printForPeople(rows: readonly Row[]): void {
  if (rows.length === 0)
    return printLines(['No skill here was imported or installed by npx skills.']);
  printTable(rows.map(({ name, state, layer, source }) => [name, state, layer, source]));
  for (const { name, state, conflicts, reason, notes } of rows) {
    const lines = [
      ...(reason ? [say(failureMessage(reason))] : []),
      ...(state === 'available' && conflicts > 0 ? ['It needs your choices in the app.'] : []),
      ...notes.flatMap(({ file, line, message, excerpt, after }) => [
        [file && `${file}${line ? `:${line}` : ''}:`, say(message)].filter(Boolean).join(' '),
        ...[excerpt, after].flatMap((text) => (text ? [`> ${text}`] : [])),
      ]),
    ];
    if (lines.length > 0)
      printLines(['', oneLine(name), ...lines.map((line) => `  ${oneLine(line)}`)]);
  }
}

async function run(names: string[], options: UpdateOptions): Promise<void> {
  await withCore(async (core) => {
    cancelOnSignals(core);
    const view = await core.library.view(await chooseStack(core, options));
    const paths = await pathsOf(core, view, names);
    const rows = new Map<string, Row>();
    for (const status of await core.updates.check({ paths, ref: options.ref }))
      rows.set(status.path, toRow(status));

    const due = [...rows.values()].filter(({ state }) => state === 'available');
    if (!options.check && due.length > 0) {
      const { result } = await core.updates.updateAll({ paths: due.map(({ path }) => path) });
      for (const { path, state, reason } of result) {
        const row = rows.get(path);
        if (row) rows.set(path, { ...row, state, reason });
      }
    }
    const skills = [...rows.values()];
    if (options.json) printJson({ skills });
    else printForPeople(skills);
    if (skills.some(({ state }) => state === 'conflict' || state === 'unreachable'))
      process.exitCode = EXIT.failed;
  });
}

export function define(command: Command): void {
  addStackOptions(command)
    .argument('[names...]', 'the skills to update; by default, all that have a source')
    .option('--check', 'only say which have an update')
    .option('--ref <ref>', 'move to another branch, tag or commit; HEAD is the default branch')
    .option('--json', 'print JSON')
    .action(run);
}
