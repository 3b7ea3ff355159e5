import { z } from 'zod';
import { message } from '../messages/message.ts';
import {
  appendEntries,
  indexOfCase,
  malformed,
  OUR_KEY,
  ourFields,
  readEntries,
  readJson,
  removeEntry,
  setValue,
  type CaseSource,
} from './case-json.ts';
import { checkSchema, taskCaseSchema, type CaseEdit, type TaskCase } from './cases.ts';

const { id, prompt, files, expectations } = taskCaseSchema.shape;
const sentences = z.preprocess(
  // Some files hold graded assertions, which are objects with the sentence under `text`.
  (list) =>
    Array.isArray(list)
      ? list.map((item) => z.object({ text: z.string() }).safeParse(item).data?.text ?? item)
      : list,
  expectations.nullish(),
);

const entrySchema = z.object({
  id: id.nullish(),
  prompt,
  expected_output: z.string().nullish(),
  files: files.nullish(),
  expectations: sentences.optional(),
  assertions: sentences.optional(),
  [OUR_KEY]: ourFields.extend({ checks: z.array(checkSchema).nullish() }).nullish(),
});
type Entry = z.infer<typeof entrySchema>;

function readTaskEntries(text: string, file: CaseSource): Entry[] {
  if (!text.trim()) return [];
  const { data } = z.object({ evals: z.array(z.unknown()) }).safeParse(readJson(text, file));
  if (!data) throw malformed(file, message('case-fault.not-tasks'));
  return readEntries(data.evals, entrySchema, file);
}

function toCase(entry: Entry, index: number): TaskCase {
  return {
    id: entry.id ?? index + 1,
    prompt: entry.prompt,
    expectedOutput: entry.expected_output ?? '',
    files: entry.files ?? [],
    expectations: [...new Set([...(entry.expectations ?? []), ...(entry.assertions ?? [])])],
    checks: entry[OUR_KEY]?.checks ?? [],
    modelWritten: entry[OUR_KEY]?.written_by === 'model',
  };
}

export function readTaskFile(text: string, file: CaseSource): TaskCase[] {
  return readTaskEntries(text, file).map(toCase);
}

/** skill-creator says `expectations` and agentskills.io says `assertions`. */
function dialectOf(entries: readonly Entry[]): 'expectations' | 'assertions' {
  const first = entries.find((entry) => entry.expectations ?? entry.assertions);
  return first && !first.expectations ? 'assertions' : 'expectations';
}

function addCases(text: string, entries: readonly Entry[], cases: readonly TaskCase[]): string {
  const lastId = entries.reduce(
    (last, entry) => Math.max(last, Number(entry.id) || 0),
    entries.length,
  );
  const dialect = dialectOf(entries);
  const added = cases.map((task, index) => {
    const ours = {
      ...(task.modelWritten && { written_by: 'model' }),
      ...(task.checks.length > 0 && { checks: task.checks }),
    };
    return {
      id: lastId + index + 1,
      prompt: task.prompt,
      expected_output: task.expectedOutput,
      files: task.files,
      [dialect]: task.expectations,
      ...(Object.keys(ours).length > 0 && { [OUR_KEY]: ours }),
    };
  });
  return appendEntries(text, ['evals'], added);
}

/** Refuses a malformed file, so that it is never overwritten. New cases get the next free id. */
export function editTaskFile(
  text: string,
  file: CaseSource,
  skill: string,
  edit: CaseEdit<TaskCase>,
): string {
  const entries = readTaskEntries(text, file);
  if (edit.action === 'add') {
    const empty = `${JSON.stringify({ skill_name: skill, evals: [] }, null, 2)}\n`;
    return addCases(text.trim() ? text : empty, entries, edit.cases);
  }
  const old = edit.was;
  const index = indexOfCase(entries.map(toCase), old, file);
  const entry = entries[index];
  if (edit.action === 'remove') return removeEntry(text, ['evals'], index);

  const changed = (field: keyof TaskCase): boolean =>
    JSON.stringify(old[field]) !== JSON.stringify(edit.to[field]);
  const changes: [path: string[], value: unknown][] = [];
  if (changed('prompt')) changes.push([['prompt'], edit.to.prompt]);
  if (changed('expectedOutput')) changes.push([['expected_output'], edit.to.expectedOutput]);
  if (changed('files')) changes.push([['files'], edit.to.files]);
  if (changed('expectations')) {
    changes.push([[dialectOf(entry ? [entry, ...entries] : entries)], edit.to.expectations]);
    if (entry?.expectations && entry.assertions) changes.push([['assertions'], undefined]);
  }
  if (changed('checks')) {
    const { checks } = edit.to;
    changes.push(entry?.[OUR_KEY] ? [[OUR_KEY, 'checks'], checks] : [[OUR_KEY], { checks }]);
  }
  return changes.reduce(
    (result, [path, value]) => setValue(result, ['evals', index, ...path], value),
    text,
  );
}
