import { useState, type ReactElement } from 'react';
import { toSkillName } from '../../shared/skill/skill-name.ts';
import { api } from '../client/api.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { LayerSelect, useLayerChoice } from './layer-choice.tsx';
import { NameInput } from './name-input.tsx';
import { NamesakeNote } from './namesake-note.tsx';

interface CopyDialogProps {
  path: string;
  name: string;
  layerName: string;
  /** A second skill beside the first, not the user's own version of it in another layer. */
  duplicate?: boolean;
  onClose: () => void;
  onDone?: (path: string, name: string) => void;
}

export function CopyDialog({
  path,
  name,
  layerName,
  duplicate,
  onClose,
  onDone,
}: CopyDialogProps): ReactElement {
  const [typed, setTyped] = useState(duplicate ? `${name}-copy` : name);
  const choice = useLayerChoice(duplicate ? { prefer: layerName } : { except: layerName });
  const { stack, layer } = choice;
  const newName = typed === name ? name : toSkillName(typed);

  async function copy(): Promise<void> {
    if (!stack || !layer) return;
    const below = stack.layers.slice(0, stack.layers.indexOf(layer));
    // An override remembers what it started from, so that later changes below can be merged in.
    const overrides = newName === name && below.some((other) => other.name === layerName);
    const done = await (overrides
      ? api.teams.overrides.create({ path, layer: layer.name })
      : api.authoring.copy({ path, layer, name: newName }));
    offerUndo(`Made ${done.result.name} in ${layer.name}.`, done);
    onDone?.(done.result.path, done.result.name);
  }

  return (
    <FormDialog
      title={duplicate ? `Duplicate ${name}` : `Make my own copy of ${name}`}
      action={duplicate ? 'Duplicate' : 'Make the copy'}
      ready={Boolean(layer && newName)}
      onSubmit={copy}
      onClose={onClose}
    >
      <NameInput value={typed} onChange={setTyped} />
      <LayerSelect label="Layer" choice={choice} />
      <NamesakeNote name={newName} choice={choice} />
    </FormDialog>
  );
}
