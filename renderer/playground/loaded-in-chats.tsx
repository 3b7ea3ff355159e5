import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { count } from '../../shared/count.ts';
import { orpc } from '../client/api.ts';
import { Loaded } from '../ui/loaded.tsx';
import { ChatLinks } from './chat-list.tsx';

/** `Loaded in 7 chats`, for a tab. */
export function LoadedInChatsLabel({ skill }: { skill: string }): string {
  const { data } = useQuery(orpc.chats.list.queryOptions({ input: { skill } }));
  return data?.total ? `Loaded in ${count(data.total, 'chat')}` : 'Chats';
}

export function LoadedInChats({ skill }: { skill: string }): ReactElement {
  const query = useQuery(orpc.chats.list.queryOptions({ input: { skill } }));
  return (
    <Loaded query={query}>
      {(list) =>
        list.total > 0 ? (
          <ChatLinks list={list} />
        ) : (
          <Text c="dimmed">No chat has loaded this skill yet. Press Try to start one.</Text>
        )
      }
    </Loaded>
  );
}
