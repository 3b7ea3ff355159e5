import { Badge, Group, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { memo, useState, type ReactElement } from 'react';
import { chatTitle } from '../../shared/playground/chat-title.ts';
import { orpc, type Outputs } from '../client/api.ts';
import { formatWhenBriefly } from '../ui/format-when.ts';
import { routeHash } from '../shell/navigation.ts';
import { Loaded } from '../ui/loaded.tsx';
import { say, t } from '../ui/words.ts';
import classes from './playground.module.css';

const TYPING_MS = 150;

export function ChatLinks({
  list: { chats, total },
  open,
  onPick,
}: {
  list: Outputs['chats']['list'];
  open?: string | undefined;
  onPick?: () => void;
}): ReactElement {
  return (
    <div>
      {chats.map(({ id, title, updatedAt, activity }) => (
        <a
          key={id}
          className={classes.chatLink}
          href={routeHash({ screen: 'playground', chat: id })}
          aria-current={id === open ? 'page' : undefined}
          onClick={onPick}
          title={say(chatTitle(title))}
        >
          <Text truncate>{say(chatTitle(title))}</Text>
          <Group gap={0} h={18} wrap="nowrap">
            <Text size="xs" c="dimmed" truncate>
              {!activity && formatWhenBriefly(updatedAt)}
            </Text>
            {activity && (
              <Badge
                size="xs"
                style={{ flexShrink: 0 }}
                color={activity === 'waiting' ? 'yellow' : 'indigo'}
              >
                {activity === 'waiting'
                  ? t('playground.chat.waiting')
                  : t('playground.chat.running')}
              </Badge>
            )}
          </Group>
        </a>
      ))}
      {total > chats.length && (
        <Text size="xs" c="dimmed" p="xs">
          {t('playground.chats.older', { count: total - chats.length })}
        </Text>
      )}
    </div>
  );
}

interface ChatListProps {
  open: string | undefined;
  onPick: () => void;
}

export const ChatList = memo(({ open, onPick }: ChatListProps): ReactElement => {
  const [typed, setTyped] = useState('');
  const [words] = useDebouncedValue(typed, TYPING_MS);
  const query = useQuery(
    orpc.chats.list.queryOptions({ input: { query: words }, placeholderData: keepPreviousData }),
  );
  return (
    <Stack
      component="nav"
      aria-label={t('playground.chats')}
      className={classes.side}
      gap={6}
      p={8}
    >
      <TextInput
        type="search"
        aria-label={t('playground.chats.search')}
        placeholder={t('playground.chats.search')}
        leftSection={<Search size={14} />}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <Loaded query={query}>
        {(list) =>
          list.total > 0 ? (
            <ChatLinks list={list} open={open} onPick={onPick} />
          ) : (
            <Text size="xs" c="dimmed" p="xs">
              {words ? t('playground.chats.no-match') : t('playground.chats.empty')}
            </Text>
          )
        }
      </Loaded>
    </Stack>
  );
});
