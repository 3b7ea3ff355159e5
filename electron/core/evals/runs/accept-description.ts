import { userError } from '../../../../shared/errors.ts';
import { message } from '../../../../shared/messages/message.ts';
import { setField } from '../../../../shared/skill/set-field.ts';
import { decodeText, encodeText, type TextFile } from '../../../../shared/skill/text-file.ts';
import type { LoadableCopy } from '../../../../shared/stack/precedence.ts';
import { lastSegment, readOne } from '../../backends/index.ts';
import { backendOf, type StackView } from '../../library/index.ts';
import { hashOf } from '../../storage/index.ts';
import type { EvalsDependencies } from '../dependencies.ts';
import type { StoredRun } from './run-store.ts';

/** Refuses a SKILL.md into which no description could be saved. */
export async function readToChange(
  { operations }: EvalsDependencies,
  view: StackView,
  copy: LoadableCopy,
): Promise<TextFile & { hash: string }> {
  const backend = backendOf(view, copy);
  operations.gate.checkFile({ backend, path: copy.file });
  const bytes = await readOne(backend, copy.file);
  const decoded = decodeText(bytes);
  if (!decoded.clean) throw userError('not-utf-8.description', { path: copy.path });
  return { ...decoded, hash: hashOf(bytes) };
}

/** The skill of an improvement as it is now, and the setup whose description it has, or -1. */
export async function improvedSkill(
  { library, stacks }: EvalsDependencies,
  { plan, conditions }: StoredRun,
): Promise<{ view: StackView; copy: LoadableCopy | null; setup: number }> {
  const [tested] = conditions.stacks;
  const view = await library.view(stacks.list().find(({ id }) => id === tested.id) ?? tested);
  const copy = (plan.improvement && view.find(plan.improvement.skill)?.winner) ?? null;
  const setup = plan.setups.findIndex(
    ({ description }) => copy && description === copy.fields.description,
  );
  return { view, copy, setup };
}

/** Writes one of an improvement's descriptions into the skill. Returns the handle for Undo. */
export async function acceptDescription(
  dependencies: EvalsDependencies,
  run: StoredRun,
  setup: number,
): Promise<string> {
  const { improvement, setups } = run.plan;
  const description = setups[setup]?.description;
  if (!improvement || description === undefined) throw userError('usage.description');
  const { view, copy, setup: inUse } = await improvedSkill(dependencies, run);
  if (!copy || inUse < 0)
    throw userError('changed-on-disk.description', { skill: improvement.skill });
  const { text, encoding, hash } = await readToChange(dependencies, view, copy);
  const bytes = encodeText(setField(text, 'description', description), encoding);
  const { undo } = await dependencies.curation.saveFile(
    copy.path,
    { path: lastSegment(copy.file), bytes, expectedHash: hash },
    message('version.description'),
  );
  return undo;
}
