import { NavLink, Stack, Tabs, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { FileText } from 'lucide-react';
import { lazy, Suspense, type ReactElement } from 'react';
import { count, formatNumber } from '../../shared/count.ts';
import { formatBytes } from '../../shared/limits.ts';
import { orpc } from '../client/api.ts';
import { LoadedInChats, LoadedInChatsLabel } from '../playground/index.ts';
import { routeHash } from '../shell/navigation.ts';
import { Loaded, Loading } from '../ui/loaded.tsx';
import { Markdown } from '../ui/markdown.tsx';
import type { Copy } from './copy-list.tsx';

const HistoryPanel = lazy(async () => ({
  default: (await import('../curation/history-panel.tsx')).HistoryPanel,
}));

/** A SKILL.md further down is one of this skill's files, which may not be what its author meant. */
function InnerSkills({ files }: { files: { path: string }[] }): ReactElement | null {
  const inner = files.filter(
    ({ path }) => /\/skill\.md$/i.test(path) && !path.startsWith('evals/'),
  );
  if (inner.length === 0) return null;
  return (
    <Text size="xs">
      It holds {count(inner.length, 'more SKILL.md file')}, such as {inner[0]?.path}. Skills inside
      a skill are listed only if the layer is set to look for them, in Layers.
    </Text>
  );
}

function Facts({
  fields,
  tokens,
}: {
  fields: NonNullable<Copy['fields']>;
  tokens: number;
}): ReactElement {
  const facts = [
    `≈ ${formatNumber(tokens)} tokens when loaded`,
    fields.allowedTools.length > 0 && `Tools: ${fields.allowedTools.join(', ')}`,
    fields.license && `Licence: ${fields.license}`,
    fields.compatibility && `Needs: ${fields.compatibility}`,
  ];
  return (
    <Text size="xs" c="dimmed">
      {facts.filter(Boolean).join(' · ')}
    </Text>
  );
}

interface CopyContentProps {
  name: string;
  copy: Copy;
  tab: string | null;
  onTab: (tab: string | null) => void;
}

export function CopyContent({
  name,
  copy: { path, fields },
  tab,
  onTab,
}: CopyContentProps): ReactElement {
  const content = useQuery(orpc.library.content.queryOptions({ input: { path } }));
  return (
    <Tabs value={tab} onChange={onTab} keepMounted={false}>
      <Tabs.List mb="sm">
        <Tabs.Tab value="preview">Preview</Tabs.Tab>
        <Tabs.Tab value="files">Files</Tabs.Tab>
        <Tabs.Tab value="history">History</Tabs.Tab>
        <Tabs.Tab value="chats">
          <LoadedInChatsLabel skill={name} />
        </Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="preview">
        <Loaded query={content}>
          {({ preview, previewIsCut, tokens, files }) =>
            fields ? (
              <Stack gap="sm">
                <Facts fields={fields} tokens={tokens} />
                <InnerSkills files={files} />
                {preview.trim() ? (
                  <Markdown text={preview} />
                ) : (
                  <Text c="dimmed">
                    This skill has no instructions yet. Press Edit to write them.
                  </Text>
                )}
                {previewIsCut && (
                  <Text c="dimmed">The preview ends here. Press Edit to see the rest.</Text>
                )}
              </Stack>
            ) : (
              <Text c="dimmed">
                This copy does not load, so there is nothing to preview. Press Edit to mend it.
              </Text>
            )
          }
        </Loaded>
      </Tabs.Panel>
      <Tabs.Panel value="files">
        <Loaded query={content}>
          {({ files, filesNotShown }) => (
            <>
              <Text size="xs" c="dimmed" mb={6} style={{ overflowWrap: 'anywhere' }}>
                {path}
              </Text>
              {files.map((file) => (
                <NavLink
                  key={file.path}
                  py={3}
                  px={6}
                  href={routeHash({ screen: 'editor', path, file: file.path })}
                  label={file.path}
                  leftSection={<FileText size={14} />}
                  rightSection={
                    <Text size="xs" c="dimmed">
                      {formatBytes(file.size)}
                    </Text>
                  }
                />
              ))}
              {filesNotShown > 0 && (
                <Text c="dimmed">And {count(filesNotShown, 'more file')}.</Text>
              )}
            </>
          )}
        </Loaded>
      </Tabs.Panel>
      <Tabs.Panel value="history">
        <Suspense fallback={<Loading />}>
          <HistoryPanel key={path} path={path} />
        </Suspense>
      </Tabs.Panel>
      <Tabs.Panel value="chats">
        <LoadedInChats skill={name} />
      </Tabs.Panel>
    </Tabs>
  );
}
