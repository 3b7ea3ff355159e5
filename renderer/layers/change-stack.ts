import { userError } from '../../shared/errors.ts';
import type { StackPatch } from '../../shared/stack/stack-schema.ts';
import type { Stack } from '../../shared/stack/stack.ts';
import { api } from '../client/api.ts';
import { notify, notifyUndo } from '../ui/notices.tsx';
import { pickPath } from '../ui/pick-path.tsx';

/** Saves a change and offers Undo, which takes back only the parts that it changed. */
export async function changeStack(stack: Stack, patch: StackPatch, notice: string): Promise<void> {
  const saved = await api.stacks.save({ ...stack, ...patch });
  const changedPart = (whole: Stack): StackPatch =>
    Object.fromEntries(Object.entries(whole).filter(([key]) => key in patch));
  notifyUndo(notice, async () => {
    const now = (await api.stacks.list()).stacks.find(({ id }) => id === stack.id);
    if (!now || JSON.stringify(changedPart(now)) !== JSON.stringify(changedPart(saved))) {
      throw userError('cannot-undo.stack-changed');
    }
    await api.stacks.save({ ...now, ...changedPart(stack) });
  });
}

export async function deleteStack(stack: Stack): Promise<void> {
  await api.stacks.remove({ id: stack.id });
  notifyUndo(`Deleted the stack ${stack.name}. Its skills are untouched.`, async () => {
    await api.stacks.save(stack);
    await api.stacks.activate({ id: stack.id });
  });
}

/** Asks which file, unless it is given. */
export async function openStackFile(given?: string): Promise<void> {
  const path = given ?? (await pickPath('Open a stack file', 'file'));
  if (!path) return;
  const { active } = await api.stacks.list();
  const { stack, replaced } = await api.teams.stackFiles.open({ path });
  notifyUndo(`Opened ${stack.name} from its file.`, async () => {
    await (replaced ? api.stacks.save(replaced) : api.stacks.remove({ id: stack.id }));
    await api.stacks.activate({ id: active.id });
  });
}

export async function saveStackFile(stack: Stack, file: string): Promise<void> {
  const { path, undo } = await api.teams.stackFiles.save({ stack: stack.id, path: file });
  if (undo === null) notify(`Saved ${path}. Commit it to share the stack.`);
  else notifyUndo(`Updated ${path}.`, () => api.teams.stackFiles.undoSave({ undo }));
}
