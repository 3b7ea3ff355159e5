import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { LIMITS } from '../../shared/limits.ts';
import { toSkillName } from '../../shared/skill/skill-name.ts';
import { api } from '../client/api.ts';
import { ifStillHere } from '../shell/navigation.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { SecretsChoice, useSecretFiles, type SecretFile } from '../ui/secrets-choice.tsx';
import { t } from '../ui/words.ts';
import { HomeSelect, useHomeChoice } from './home-choice.tsx';
import { NameInput } from './name-input.tsx';
import { NamesakeNote } from './namesake-note.tsx';

interface DuplicateDialogProps {
  path: string;
  name: string;
  layerName: string;

  onClose: () => void;
  /** Called again, with the original, after an Undo. */
  onDone?: (path: string, name: string) => void;
}

async function freeNameForCopy(original: string): Promise<string> {
  for (let number = 1; ; number++) {
    const ending = number === 1 ? '-copy' : `-copy-${number}`;
    const start = toSkillName(original).slice(0, LIMITS.nameLength - ending.length);
    const name = toSkillName(start + ending);
    if (!(await api.library.skill({ name }))) return name;
  }
}

/** A second skill beside the first. The user's own version of the same skill is `CustomiseDialog`. */
export function DuplicateDialog({
  path,
  name,
  layerName,
  onClose,
  onDone,
}: DuplicateDialogProps): ReactElement {
  const [edited, setTyped] = useState<string>();
  const free = useQuery({
    queryKey: ['name-for-copy', name],
    queryFn: () => freeNameForCopy(name),
    gcTime: 0,
    staleTime: 'static',
  }).data;
  const typed = edited ?? free ?? '';
  const choice = useHomeChoice(layerName);
  const { stack, layer } = choice;
  const newName = typed === name ? name : toSkillName(typed);

  const [chosen, setChosen] = useState<SecretFile[]>([]);
  const found = useSecretFiles([path]);
  const secrets = chosen.map(({ file }) => file);

  async function copy(): Promise<void> {
    if (!stack || !layer) return;
    await choice.prepare();
    const below = stack.layers.slice(0, stack.layers.indexOf(layer));
    // An override remembers what it started from, so that later changes below can be merged in.
    const overrides = newName === name && below.some((other) => other.name === layerName);
    const done = await (overrides
      ? api.teams.overrides.create({ path, layer: layer.name, secrets })
      : api.authoring.copy({ path, layer, name: newName, secrets }));
    onDone?.(done.result.path, done.result.name);
    offerUndo(
      t('curation.copied', { name: done.result.name, layer: layer.name }),
      done,
      ifStillHere(() => onDone?.(path, name)),
    );
  }

  return (
    <FormDialog
      title={t('curation.duplicate-title', { name })}
      action={t('curation.duplicate')}
      ready={Boolean(layer && newName && found)}
      onSubmit={copy}
      onClose={onClose}
    >
      <NameInput value={typed} onChange={setTyped} />
      <HomeSelect label={t('curation.layer')} choice={choice} />
      <NamesakeNote name={newName} choice={choice} />
      {layer && layer.name !== layerName && (
        <SecretsChoice found={found} chosen={chosen} onChange={setChosen} />
      )}
    </FormDialog>
  );
}
