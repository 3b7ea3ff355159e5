import { Radio, SimpleGrid, Text, Textarea } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { formatNumber } from '../../shared/count.ts';
import { LIMITS } from '../../shared/limits.ts';
import { toSkillName } from '../../shared/skill/skill-name.ts';
import { countCodePoints } from '../../shared/skill/text-edits.ts';
import { api, orpc, type Inputs } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import classes from '../ui/lists.module.css';
import { LayerSelect, useLayerChoice } from './layer-choice.tsx';
import { NameInput } from './name-input.tsx';
import { NamesakeNote } from './namesake-note.tsx';

type TemplateId = Inputs['authoring']['createFromTemplate']['template'];

/** Makes the skill and opens it in the editor. */
export function NewSkillDialog({ onClose }: { onClose: () => void }): ReactElement {
  const templates =
    useQuery(orpc.authoring.templates.queryOptions({ staleTime: Infinity })).data ?? [];
  const [typed, setTyped] = useState('');
  const [description, setDescription] = useState('');
  const [template, setTemplate] = useState<TemplateId>('steps');
  const choice = useLayerChoice();
  const { layer } = choice;
  const name = toSkillName(typed);
  const excess = countCodePoints(description.trim()) - LIMITS.descriptionLength;

  async function create(): Promise<void> {
    if (!layer) return;
    const { result } = await api.authoring.createFromTemplate({
      layer,
      template,
      name,
      description,
    });
    // So that Back from the editor shows the new skill.
    navigate({ screen: 'library', skill: name }, { replace: true });
    navigate({ screen: 'editor', path: result.path });
  }

  return (
    <FormDialog
      title="New skill"
      action="Create"
      size={560}
      ready={Boolean(layer && name && description.trim()) && excess <= 0}
      onSubmit={create}
      onClose={onClose}
    >
      <NameInput value={typed} onChange={setTyped} />
      <Textarea
        label="What it does, and when to use it"
        description="A model sees only this and the name when it decides whether to load the skill."
        inputWrapperOrder={['label', 'input', 'description', 'error']}
        placeholder="Turns rough notes into minutes with decisions and owners. Use when asked to write up a meeting."
        rows={3}
        value={description}
        onChange={(event) => setDescription(event.currentTarget.value)}
        error={
          excess > 0 &&
          `That is ${formatNumber(excess)} over the limit of ${formatNumber(LIMITS.descriptionLength)} characters.`
        }
      />
      <Radio.Group label="Start from" size="xs" value={template} onChange={setTemplate}>
        <SimpleGrid cols={2} spacing={8} mt={2}>
          {templates.map(({ id, title, summary, headings }) => (
            <Radio.Card
              key={id}
              value={id}
              className={classes.template}
              title={headings.join(', ')}
            >
              <Radio.Indicator size="xs" mt={2} />
              <span>
                <Text component="span" display="block" fw={550}>
                  {title}
                </Text>
                <Text component="span" display="block" size="xs" c="dimmed">
                  {summary}
                </Text>
              </span>
            </Radio.Card>
          ))}
        </SimpleGrid>
      </Radio.Group>
      <LayerSelect label="Layer" choice={choice} />
      <NamesakeNote name={name} choice={choice} />
    </FormDialog>
  );
}
