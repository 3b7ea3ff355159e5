import { userError } from '../../../../shared/errors.ts';
import { message } from '../../../../shared/messages/message.ts';
import { setField } from '../../../../shared/skill/set-field.ts';
import { decodeText, encodeText } from '../../../../shared/skill/text-file.ts';
import { lastSegment, readOne } from '../../backends/index.ts';
import { backendOf } from '../../library/index.ts';
import { hashOf } from '../../storage/index.ts';
import type { EvalsDependencies } from '../dependencies.ts';
import type { StoredRun } from './run-store.ts';

/** Writes one of an improvement's descriptions into the skill. Returns the handle for Undo. */
export async function acceptDescription(
  { library, curation, stacks }: EvalsDependencies,
  { plan, conditions }: StoredRun,
  setup: number,
): Promise<string> {
  const description = plan.setups[setup]?.description;
  if (!plan.improvement || description === undefined) throw userError('usage.description');
  const [tested] = conditions.stacks;
  const view = await library.view(stacks.list().find(({ id }) => id === tested.id) ?? tested);
  const copy = view.find(plan.improvement.skill)?.winner;
  if (!copy || !plan.setups.some((tried) => tried.description === copy.fields.description)) {
    throw userError('changed-on-disk.description', { skill: plan.improvement.skill });
  }
  const old = await readOne(backendOf(view, copy), copy.file);
  const { text, encoding, clean } = decodeText(old);
  if (!clean) throw userError('not-utf-8.description', { path: copy.path });
  const bytes = encodeText(setField(text, 'description', description), encoding);
  const { undo } = await curation.saveFile(
    copy.path,
    { path: lastSegment(copy.file), bytes, expectedHash: hashOf(old) },
    message('version.description'),
  );
  return undo;
}
