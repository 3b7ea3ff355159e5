import { Checkbox, Stack, Switch, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { count, formatNumber } from '../../shared/count.ts';
import {
  MOST_STEPS,
  TOOL_NAMES,
  type AgentOptions,
  type ToolName,
} from '../../shared/turns/agent-options.ts';
import { api, orpc } from '../client/api.ts';
import { Loaded } from '../ui/loaded.tsx';
import { NumberSetting } from '../ui/number-setting.tsx';
import { SettingGroup } from '../ui/setting-group.tsx';
import { usePatch } from '../ui/use-patch.ts';
import { ListingSettings, type OptionsProps } from './listing-settings.tsx';
import classes from './settings.module.css';

const TOOLS: Record<ToolName, string> = {
  skill__list_skills: 'List the skills',
  skill__load_skill: 'Load a skill',
  skill__read_content: "Read a skill's files",
  skill__execute_script: "Run a skill's scripts",
  request_load_skill_permission: 'Ask to load a skill',
  read_file: 'Read a file',
  list_dir: 'List a folder',
  write_file: 'Write a file',
  remove_file: 'Remove a file',
};

const SWITCHES = [
  [
    'askBeforeLoad',
    'Ask before a skill is loaded',
    "A refusal also covers that skill's files and scripts.",
  ],
  [
    'restrictToAllowedTools',
    "Keep to a skill's allowed tools",
    'Once a skill that lists allowed-tools is loaded, the agent may use only those, and load other skills.',
  ],
  [
    'simulateRemoval',
    'Only simulate removing files',
    'The model is told that the file is still there.',
  ],
] as const;

function Permissions({ options, onChange }: OptionsProps): ReactElement {
  return (
    <SettingGroup
      title="What it may do"
      about="Running a script, and changing a folder that you picked, always ask first."
    >
      {SWITCHES.map(([name, label, description]) => (
        <Switch
          key={name}
          size="xs"
          label={label}
          description={description}
          checked={options[name]}
          onChange={(event) => onChange({ [name]: event.currentTarget.checked })}
        />
      ))}
      <NumberSetting
        label="Most steps in one turn"
        description="Each step is one request to the model."
        range={[1, MOST_STEPS]}
        value={options.maxSteps}
        onSave={(maxSteps) => onChange({ maxSteps })}
      />
    </SettingGroup>
  );
}

function Tools({ options: { disabledTools }, onChange }: OptionsProps): ReactElement {
  return (
    <SettingGroup
      title="Tools"
      about="A model gets those that are ticked and that suit the way skills are listed."
    >
      <Stack gap={8}>
        {TOOL_NAMES.map((tool) => (
          <Checkbox
            key={tool}
            label={
              <>
                {TOOLS[tool]}{' '}
                <Text span c="dimmed" ff="monospace" fz={11} ml={4}>
                  {tool}
                </Text>
              </>
            }
            checked={!disabledTools.includes(tool)}
            onChange={(event) =>
              onChange({
                disabledTools: event.currentTarget.checked
                  ? disabledTools.filter((other) => other !== tool)
                  : [...disabledTools, tool],
              })
            }
          />
        ))}
      </Stack>
    </SettingGroup>
  );
}

function PromptPreview(): ReactElement {
  const prompt = useQuery(
    orpc.agent.prompt.queryOptions({
      meta: { follows: ['settings.agent', 'library'] },
      placeholderData: keepPreviousData,
    }),
  );
  return (
    <div className={classes.preview}>
      <Loaded query={prompt}>
        {({ start, isWhole, tokens, requestTokens }) => (
          <SettingGroup
            title="System prompt"
            about={`For the active stack: about ${count(tokens, 'token')}, or ${formatNumber(requestTokens)} with the tools.`}
          >
            <pre className={classes.prompt} tabIndex={0} role="region" aria-label="System prompt">
              {start}
              {!isWhole && '\n\n… Only the start is shown here. The model gets all of it.'}
            </pre>
          </SettingGroup>
        )}
      </Loaded>
    </div>
  );
}

export function AgentSettings(): ReactElement {
  const query = useQuery(
    orpc.agent.options.queryOptions({ meta: { follows: ['settings.agent'] } }),
  );
  const { unsaved, change } = usePatch<Partial<AgentOptions>>(query, api.agent.setOptions);
  return (
    <Loaded query={query}>
      {(saved) => (
        <div className={classes.withPreview}>
          <Stack gap="xl">
            <ListingSettings options={{ ...saved, ...unsaved }} onChange={change} />
            <Permissions options={{ ...saved, ...unsaved }} onChange={change} />
            <Tools options={{ ...saved, ...unsaved }} onChange={change} />
          </Stack>
          <PromptPreview />
        </div>
      )}
    </Loaded>
  );
}
