import { ActionIcon, Button, Group, Menu, TextInput } from '@mantine/core';
import { modals } from '@mantine/modals';
import { Ellipsis } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { api } from '../client/api.ts';
import { useCommands } from '../shell/command.ts';
import { navigate } from '../shell/navigation.ts';
import { download } from '../ui/download.ts';
import { isEnter } from '../ui/keys.ts';
import { notifyError } from '../ui/notices.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { NEW_CHAT_ROUTE } from './new-chat.ts';

interface ChatMenuProps {
  chat: string;
  title: string;
}

function Rename({ chat, title: current }: ChatMenuProps): ReactElement {
  const [title, setTitle] = useState(current);
  const save = (): void =>
    void api.chats.rename({ chat, title }).then(() => modals.closeAll(), notifyError);
  return (
    <Group gap="xs">
      <TextInput
        aria-label="Name of the chat"
        data-autofocus
        flex={1}
        value={title}
        onFocus={(event) => event.currentTarget.select()}
        onChange={(event) => setTitle(event.currentTarget.value)}
        onKeyDown={(event) => isEnter(event) && save()}
      />
      <Button onClick={save}>Rename</Button>
    </Group>
  );
}

export function ChatMenu({ chat, title }: ChatMenuProps): ReactElement {
  const fileName =
    title
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()
      .slice(0, 60) || 'chat';
  async function remove(): Promise<void> {
    const removed = await api.chats.remove({ chat });
    navigate(NEW_CHAT_ROUTE, { replace: true });
    offerUndo(`Deleted “${title}”.`, removed, () => navigate({ screen: 'playground', chat }));
  }
  const actions = [
    {
      id: 'rename-chat',
      label: 'Rename chat',
      run: async () =>
        modals.open({ title: 'Rename chat', children: <Rename chat={chat} title={title} /> }),
    },
    {
      id: 'export-chat',
      label: 'Export as Markdown',
      run: async () =>
        download(`${fileName}.md`, await api.chats.export({ chat, format: 'markdown' })),
    },
    {
      id: 'export-chat-log',
      label: 'Export the full log as JSON',
      run: async () =>
        download(`${fileName}.json`, await api.chats.export({ chat, format: 'json' })),
    },
    { id: 'delete-chat', label: 'Delete chat', run: remove, destructive: true },
  ];
  useCommands(actions.map((action) => ({ ...action, group: 'This chat' })));

  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <ActionIcon aria-label="Chat actions">
          <Ellipsis size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {actions.map(({ id, label, run }) => (
          <Menu.Item
            key={id}
            color={run === remove ? 'red' : undefined}
            onClick={() => void run().catch(notifyError)}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
