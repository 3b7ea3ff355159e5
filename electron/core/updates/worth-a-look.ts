import { message } from '../../../shared/messages/message.ts';
import { reviewChanges, type UpdateNote } from '../import-export/index.ts';
import type { PlannedUpdate } from './plan-update.ts';
import type { Imported } from './records.ts';

function sourceNotes({ source, name }: Imported, planned: PlannedUpdate): UpdateNote[] {
  const { latest } = planned;
  const hasMoved = latest.source.path !== source.path && source.path !== '';
  return [
    latest.source.address !== source.address &&
      message('update-note.address', { address: latest.source.address }),
    hasMoved && message('update-note.moved', { from: source.path, to: latest.source.path || '/' }),
    ![name, planned.name].includes(latest.name) &&
      message('update-note.renamed', { theirs: latest.name, name: planned.name }),
  ].flatMap((note) => (note ? [{ kind: 'source' as const, message: note }] : []));
}

/** Most worrying first. */
export function worthALook(imported: Imported, planned: PlannedUpdate): UpdateNote[] {
  const { name, original, ours, theirs } = planned;
  // Without an original, a file's mode may differ only because the installer dropped it.
  const old =
    original ??
    new Map(
      [...ours].flatMap(([path, file]) => {
        const executable = theirs.get(path)?.executable;
        return executable === undefined ? [] : [[path, { ...file, executable }]];
      }),
    );
  return [...reviewChanges(name, old, theirs), ...sourceNotes(imported, planned)];
}
