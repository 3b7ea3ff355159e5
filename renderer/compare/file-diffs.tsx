import { Box, Flex, Group, Text, UnstyledButton } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { ArrowRight, File, FileQuestion, Folder } from 'lucide-react';
import { Fragment, useState, type ReactElement } from 'react';
import type { Change } from '../../shared/compare/file-changes.ts';
import { SKILL_FILE } from '../../shared/skill/skill.ts';
import { FOLLOWS_LIBRARY } from '../client/follows.ts';
import { DiffView } from '../monaco/diff-view.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { Loaded } from '../ui/loaded.tsx';
import classes from '../ui/panes.module.css';
import { compareNames, t } from '../ui/words.ts';
import { ChangeBadge } from './change-badge.tsx';
import type { FileTexts } from './types.ts';

const FILES_SHOWN = 400;
/** Narrower than this, two columns of prose wrap too much to read. */
const SIDE_BY_SIDE_PIXELS = 720;

interface ListedFile {
  path: string;
  change: Change | null;
}

interface FileDiffsProps {
  files: ListedFile[];
  /** Tells these two versions from any others. */
  versions: unknown[];
  read: (file: string) => Promise<FileTexts>;
  beforeLabel: string;
  afterLabel: string;
}

const folderOf = (path: string): string => path.replace(/\/?[^/]*$/, '');

function FileTree({
  files,
  selected,
  onSelect,
}: {
  files: ListedFile[];
  selected: string;
  onSelect: (path: string) => void;
}): ReactElement {
  const shown = files
    .toSorted((left, right) => Number(!left.change) - Number(!right.change))
    .slice(0, FILES_SHOWN);
  const folders = Map.groupBy(
    shown.sort((left, right) => compareNames(left.path, right.path)),
    ({ path }) => folderOf(path),
  );
  return (
    <Box component="nav" aria-label={t('compare.files')} className={classes.tree} py={4}>
      {[...folders.keys()].sort(compareNames).map((folder) => (
        <Fragment key={folder}>
          {folder && (
            <Group gap={8} px={12} py={4} wrap="nowrap" c="dimmed">
              <Folder size={14} />
              <Text truncate>{folder}</Text>
            </Group>
          )}
          {folders.get(folder)?.map(({ path, change }) => (
            <UnstyledButton
              key={path}
              className={classes.row}
              pl={folder ? 26 : 12}
              title={path}
              aria-current={path === selected}
              onClick={() => onSelect(path)}
            >
              <File size={14} />
              <Text span truncate flex={1} title={path} c={change ? undefined : 'dimmed'}>
                {path.split('/').at(-1)}
              </Text>
              {change && <ChangeBadge change={change} />}
            </UnstyledButton>
          ))}
        </Fragment>
      ))}
      {files.length > FILES_SHOWN && (
        <Text c="dimmed" p="sm">
          {t('compare.more', { count: files.length - FILES_SHOWN })}
        </Text>
      )}
    </Box>
  );
}

function FileDiff({
  file,
  versions,
  read,
  beforeLabel,
  afterLabel,
}: FileDiffsProps & { file: ListedFile }): ReactElement {
  const texts = useQuery({
    queryKey: ['teams', 'file', versions, file.path],
    queryFn: () => read(file.path),
    meta: FOLLOWS_LIBRARY,
  });
  const { ref, width } = useElementSize();
  const sameText = texts.data && texts.data.before === texts.data.after;
  return (
    <Flex ref={ref} direction="column" flex={1} miw={0}>
      <Group className={classes.bar} gap={6} wrap="nowrap" bg="var(--app-surface)">
        <Text size="xs" fw={600} truncate flex={1}>
          {file.path}
        </Text>
        {sameText && (
          <Text size="xs" c="dimmed" mr="sm">
            {file.change === 'changed'
              ? t('compare.same-text')
              : !file.change && t('compare.same-file')}
          </Text>
        )}
        <Text size="xs" c="red" truncate>
          {beforeLabel}
        </Text>
        <ArrowRight size={12} role="img" aria-label={t('compare.to')} />
        <Text size="xs" c="green" truncate>
          {afterLabel}
        </Text>
      </Group>
      <Box flex={1} mih={0}>
        <Loaded query={texts}>
          {(sides) =>
            sides ? (
              <DiffView
                {...sides}
                fileName={file.path}
                beforeLabel={beforeLabel}
                afterLabel={afterLabel}
                inline={width < SIDE_BY_SIDE_PIXELS || file.change !== 'changed'}
              />
            ) : (
              <EmptyState
                icon={FileQuestion}
                title={
                  file.change
                    ? t('compare.file-change', { change: file.change })
                    : t('compare.same-file')
                }
              >
                {t('compare.not-shown')}
              </EmptyState>
            )
          }
        </Loaded>
      </Box>
    </Flex>
  );
}

/** The files of two versions of a skill, and the lines that differ in the chosen one. */
export function FileDiffs(props: FileDiffsProps): ReactElement | null {
  const { files } = props;
  const [chosen, setChosen] = useState<string>();
  const changed = files.filter(({ change }) => change);
  const file =
    files.find(({ path }) => path === chosen) ??
    changed.find(({ path }) => path === SKILL_FILE) ??
    changed[0] ??
    files[0];
  if (!file) return null;
  return (
    <Flex h="100%">
      {files.length > 1 && <FileTree files={files} selected={file.path} onSelect={setChosen} />}
      <FileDiff {...props} file={file} />
    </Flex>
  );
}
