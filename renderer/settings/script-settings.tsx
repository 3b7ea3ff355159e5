import { Alert, Anchor, Group, Loader, Pill, Stack, Switch, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { ShieldAlert, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { message } from '../../shared/messages/message.ts';
import { api, orpc, type Inputs, type Outputs } from '../client/api.ts';
import { Advanced } from '../ui/advanced.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { SettingGroup } from '../ui/setting-group.tsx';
import { usePatch } from '../ui/use-patch.ts';
import { joinSentences, rich, say, sortByName, t } from '../ui/words.ts';
import { skillLabel, SkillSelect } from './skill-select.tsx';
import { VariableTable } from './variable-table.tsx';

type Patch = Inputs['agent']['setScripts'];
type System = Outputs['agent']['system'];

function SandboxState({
  system,
  wanted,
}: {
  system: System | undefined;
  wanted: boolean;
}): ReactElement {
  if (!system) {
    return (
      <Alert
        color="gray"
        role="status"
        icon={<Loader size={16} />}
        title={t('settings.sandbox.checking')}
      >
        {t('settings.sandbox.checking.about')}
      </Alert>
    );
  }
  const reason = system.sandboxFault ?? (wanted ? null : message('no-sandbox.off'));
  return reason ? (
    <Alert
      color="yellow"
      role="status"
      icon={<ShieldAlert size={18} />}
      title={t('settings.sandbox.off')}
    >
      {joinSentences([say(reason), t('settings.sandbox.off.about')])}
    </Alert>
  ) : (
    <Alert
      color="green"
      role="status"
      icon={<ShieldCheck size={18} />}
      title={t('settings.sandbox.on')}
    >
      {t('settings.sandbox.on.about')}
    </Alert>
  );
}

function PythonState({ python }: System): ReactElement {
  if (python) {
    return (
      <Text>
        {t('settings.python.found', { version: python.version, command: python.command })}
      </Text>
    );
  }
  return (
    <Text>
      {rich('settings.python.missing', {
        link: (
          <Anchor
            href="https://www.python.org/downloads/"
            target="_blank"
            rel="noreferrer"
            underline="always"
          >
            python.org
          </Anchor>
        ),
      })}
    </Text>
  );
}

function ScriptForm({
  settings,
  change,
}: {
  settings: Outputs['agent']['scripts'];
  change: (patch: Patch) => void;
}): ReactElement {
  const { sandbox, network, pythonPath, variables } = settings;
  const system = useQuery(orpc.agent.system.queryOptions({ staleTime: Infinity }));
  const cannotSandbox = Boolean(system.data?.sandboxFault);

  return (
    <Stack gap="xl" maw={720}>
      <SettingGroup title={t('settings.sandbox')} about={t('settings.sandbox.about')}>
        {system.isError ? (
          <ErrorAlert error={system.error} />
        ) : (
          <SandboxState system={system.data} wanted={sandbox} />
        )}
        {!cannotSandbox && (
          <Switch
            size="xs"
            label={t('settings.sandbox.switch')}
            checked={sandbox}
            onChange={(event) => change({ sandbox: event.currentTarget.checked })}
          />
        )}
      </SettingGroup>
      {sandbox && !cannotSandbox && (
        <SettingGroup title={t('settings.network')} about={t('settings.network.about')}>
          <Group gap="xs">
            <SkillSelect
              key={network.length}
              aria-label={t('settings.network.allow')}
              placeholder={t('settings.network.placeholder')}
              w={220}
              value={null}
              onChange={(skill) => change({ network: [...new Set([...network, skill])] })}
            />
            {sortByName(network, String).map((skill) => (
              <Pill
                key={skill}
                withRemoveButton
                removeButtonProps={{
                  'aria-label': t('settings.network.remove', { skill: skillLabel(skill) }),
                  'aria-hidden': false,
                  tabIndex: 0,
                }}
                onRemove={() => change({ network: network.filter((other) => other !== skill) })}
              >
                {skillLabel(skill)}
              </Pill>
            ))}
          </Group>
        </SettingGroup>
      )}
      <SettingGroup title={t('settings.variables')} about={t('settings.variables.about')}>
        <VariableTable variables={variables} />
      </SettingGroup>
      <SettingGroup title="Python">
        {system.data && <PythonState {...system.data} />}
        <Advanced>
          <Switch
            size="xs"
            label={t('settings.python.modules')}
            description={t('settings.python.modules.about')}
            checked={pythonPath}
            onChange={(event) => change({ pythonPath: event.currentTarget.checked })}
          />
        </Advanced>
      </SettingGroup>
    </Stack>
  );
}

export function ScriptSettings(): ReactElement {
  const query = useQuery(
    orpc.agent.scripts.queryOptions({ meta: { follows: ['settings.scripts'] } }),
  );
  const { unsaved, change } = usePatch<Patch>(query, api.agent.setScripts);
  return (
    <Loaded query={query}>
      {(saved) => <ScriptForm settings={{ ...saved, ...unsaved }} change={change} />}
    </Loaded>
  );
}
