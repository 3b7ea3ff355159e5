import { Spotlight, type SpotlightActionGroupData } from '@mantine/spotlight';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { api, orpc } from '../client/api.ts';
import { useStacks } from '../client/use-stacks.ts';
import { allCommands, runCommand } from './all-commands.ts';
import type { Command } from './command.ts';
import { navigate } from './navigation.ts';
import { paletteGroups } from './palette-order.ts';

const SKILLS_SHOWN = 6;

function matches({ label, group, keywords = '' }: Command, query: string): boolean {
  const text = `${label} ${group} ${keywords}`.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function Palette({
  screenCommands,
}: {
  screenCommands: ReadonlySet<() => Command[]>;
}): ReactElement {
  const [query, setQuery] = useState('');
  const [commands, setCommands] = useState<Command[]>([]);
  const stacks = useStacks();
  const searching = query.trim() !== '';
  const found = useQuery(
    orpc.library.rows.queryOptions({
      input: { query, limit: SKILLS_SHOWN },
      enabled: searching,
      placeholderData: keepPreviousData,
    }),
  );

  const switches = (stacks?.stacks ?? [])
    .filter(({ id }) => id !== stacks?.active.id)
    .map(({ id, name }) => ({
      id: `stack-${id}`,
      label: `Switch to ${name}`,
      group: 'Stacks',
      run: () => api.stacks.activate({ id }),
    }));
  const skills = (searching ? (found.data?.rows ?? []) : []).map(({ name }) => ({
    id: `skill-${name}`,
    label: name,
    group: 'Skills',
    run: () => navigate({ screen: 'library', skill: name }),
  }));
  const shown = [
    ...[...commands, ...switches].filter((command) => matches(command, query)),
    ...skills,
  ];
  const groups: SpotlightActionGroupData[] = paletteGroups(shown).map(([group, members]) => ({
    group,
    actions: members.map((command) => ({
      id: command.id,
      label: command.label,
      description: command.destructive ? command.group : undefined,
      onClick: () => runCommand(command),
    })),
  }));

  return (
    <Spotlight
      actions={groups}
      filter={(_query, actions) => actions}
      query={query}
      onQueryChange={setQuery}
      onSpotlightOpen={() => setCommands(allCommands(screenCommands))}
      shortcut={['mod + K', 'mod + shift + P']}
      tagsToIgnore={[]}
      triggerOnContentEditable
      scrollable
      maxHeight={420}
      nothingFound="No command or skill matches."
      attributes={{ content: { 'aria-label': 'Command palette' } }}
      searchProps={{
        size: 'md',
        leftSection: <Search size={18} />,
        placeholder: 'Type a command or a skill…',
        'aria-label': 'Command or skill',
      }}
    />
  );
}
