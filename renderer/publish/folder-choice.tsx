import { Button, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { orpc } from '../client/api.ts';
import { PathInput } from '../ui/path-input.tsx';
import { useShortPaths } from '../ui/use-short-paths.ts';

/** Between them, these two reach all four measured agents. */
const USUAL = [
  { label: 'Claude Code', folder: '~/.claude/skills' },
  { label: 'Codex, Gemini CLI and OpenCode', folder: '~/.agents/skills' },
];

export function FolderChoice({
  value,
  onChange,
}: {
  value: string;
  onChange: (folder: string) => void;
}): ReactElement {
  const known = useQuery(orpc.agents.folders.queryOptions({ input: {} })).data;
  const shorten = useShortPaths();
  const spelled = (path: string): string => shorten(path).replaceAll('\\', '/').replace(/\/$/, '');
  const readers = known?.find(({ path }) => spelled(path) === spelled(value))?.agents;

  return (
    <div>
      <PathInput
        label="Folder"
        placeholder="A folder that an agent reads"
        value={value}
        onChange={onChange}
      />
      <Group gap={6} mt={6}>
        {USUAL.map(({ label, folder }) => (
          <Button
            key={folder}
            size="compact-xs"
            variant={spelled(value) === folder ? 'light' : 'default'}
            onClick={() => onChange(folder)}
          >
            For {label}
          </Button>
        ))}
      </Group>
      {readers && (
        <Text size="xs" c="dimmed" mt={6}>
          Read by {readers.join(', ')}.
        </Text>
      )}
    </div>
  );
}
