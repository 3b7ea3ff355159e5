import { Radio, Select, Stack, Textarea, type TextareaProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import type { ReactElement } from 'react';
import {
  LISTING_FORMATS,
  LOAD_METHODS,
  type ListingFormat,
  type LoadMethod,
} from '../../shared/stack/listing.ts';
import type { AgentOptions } from '../../shared/turns/agent-options.ts';
import { SettingGroup } from '../ui/setting-group.tsx';

export interface OptionsProps {
  options: AgentOptions;
  onChange: (patch: Partial<AgentOptions>) => void;
}

const FORMATS: Record<ListingFormat, [label: string, description: string]> = {
  tools: ['Tools', 'Names and descriptions. The model calls a tool to load one.'],
  markdown: ['Markdown', "The layers' locations and each skill's path. The model reads that path."],
  xml: ['XML', 'An element for each skill. The model asks for permission, then reads the path.'],
  custom: ['Custom', 'Your own template.'],
};

const METHODS: Record<LoadMethod, string> = {
  tool: 'Calling skill__load_skill',
  path: 'Reading its path',
  permission: 'Asking for permission, then reading its path',
};

/** Saves as the user types, so that the preview follows. */
function SavingTextarea({
  onSave,
  ...props
}: TextareaProps & { onSave: (text: string) => void }): ReactElement {
  const save = useDebouncedCallback(onSave, { delay: 400, flushOnUnmount: true });
  return (
    <Textarea
      autosize
      minRows={3}
      maxRows={14}
      {...props}
      onChange={(event) => save(event.currentTarget.value)}
      onBlur={() => save.flush()}
    />
  );
}

export function ListingSettings({ options, onChange }: OptionsProps): ReactElement {
  return (
    <SettingGroup title="What the model is told">
      <SavingTextarea
        label="Your instructions"
        description="They come first in every chat and test."
        placeholder="Such as: answer briefly, in British English."
        defaultValue={options.instructions}
        onSave={(instructions) => onChange({ instructions })}
      />
      <Radio.Group
        size="xs"
        label="How skills are listed"
        value={options.format}
        onChange={(format) => onChange({ format })}
      >
        <Stack gap={8} mt={6}>
          {LISTING_FORMATS.map((format) => (
            <Radio
              key={format}
              value={format}
              label={FORMATS[format][0]}
              description={FORMATS[format][1]}
              styles={{ description: { marginTop: 1 } }}
            />
          ))}
        </Stack>
      </Radio.Group>
      {options.format === 'custom' && (
        <>
          <SavingTextarea
            label="Template"
            description="{skills_list} stands for the skills, and {skills_locations} for the layers' locations."
            error={
              !options.template.includes('{skills_list}') &&
              'Without {skills_list}, the model is shown no skills.'
            }
            defaultValue={options.template}
            onSave={(template) => onChange({ template })}
          />
          <Select
            label="The model loads a skill by"
            data={LOAD_METHODS.map((value) => ({ value, label: METHODS[value] }))}
            value={options.templateLoadsBy}
            allowDeselect={false}
            onChange={(templateLoadsBy) => templateLoadsBy && onChange({ templateLoadsBy })}
          />
        </>
      )}
    </SettingGroup>
  );
}
