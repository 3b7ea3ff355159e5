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
import { readYesOrNo, triggerCaseSchema, type CaseEdit, type TriggerCase } from './cases.ts';

const entrySchema = z.object({
  query: triggerCaseSchema.shape.query,
  should_trigger: z.preprocess((value) => readYesOrNo(value) ?? value, z.boolean()),
  [OUR_KEY]: ourFields.nullish(),
});

export function readTriggerFile(text: string, file: CaseSource): TriggerCase[] {
  if (!text.trim()) return [];
  const entries = readJson(text, file);
  if (!Array.isArray(entries)) {
    throw malformed(
      file,
      message('case-fault.not-triggers', { example: '[{"query": "…", "should_trigger": true}]' }),
    );
  }
  return readEntries(entries, entrySchema, file).map((entry) => ({
    query: entry.query,
    shouldTrigger: entry.should_trigger,
    modelWritten: entry[OUR_KEY]?.written_by === 'model',
  }));
}

function toEntry({ query, shouldTrigger, modelWritten }: TriggerCase): object {
  return {
    query,
    should_trigger: shouldTrigger,
    ...(modelWritten && { [OUR_KEY]: { written_by: 'model' } }),
  };
}

/** Refuses a malformed file, so that it is never overwritten. */
export function editTriggerFile(
  text: string,
  file: CaseSource,
  edit: CaseEdit<TriggerCase>,
): string {
  const cases = readTriggerFile(text, file);
  if (edit.action === 'add')
    return appendEntries(text.trim() ? text : '[]\n', [], edit.cases.map(toEntry));
  const old = edit.was;
  const index = indexOfCase(cases, old, file);
  if (edit.action === 'remove') return removeEntry(text, [], index);
  const { query, shouldTrigger } = edit.to;
  const renamed = query === old.query ? text : setValue(text, [index, 'query'], query);
  return shouldTrigger === old.shouldTrigger
    ? renamed
    : setValue(renamed, [index, 'should_trigger'], shouldTrigger);
}
