import { Box, Button, Text } from '@mantine/core';
import { useCallbackRef, useMediaQuery } from '@mantine/hooks';
import { Columns2, PanelLeft, PanelRight, Plus } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { chatTitle } from '../../shared/playground/chat-title.ts';
import {
  MOST_COLUMNS,
  type ChatColumn,
  type ChatSetup,
  type Turn,
} from '../../shared/playground/chat.ts';
import { useCommands } from '../shell/command.ts';
import type { RouteTo } from '../shell/route.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Loading } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { Split } from '../ui/split.tsx';
import { say, t } from '../ui/words.ts';
import { ChatList } from './chat-list.tsx';
import { ChatMenu } from './chat-menu.tsx';
import { ColumnBar } from './column-bar.tsx';
import { Composer, type ComposerHandle } from './composer.tsx';
import { Conversation } from './conversation.tsx';
import { Inspector } from './inspector.tsx';
import classes from './playground.module.css';
import { StartHere } from './start-here.tsx';
import { useChat } from './use-chat.ts';
import { useOpenRoute } from './use-open-route.ts';
import { copyColumn, useSetup } from './use-setup.ts';
import { useTurnCommands } from './use-turn-commands.ts';

/** In a narrower column, the pickers would run into each other. */
const COLUMN_WIDTH = 190;

/** The turn that the user picked, or else the first column's answer to the last message. */
function inspectedTurn(
  turns: Turn[],
  columns: ChatColumn[],
  picked: number | undefined,
): Turn | undefined {
  const last = turns.filter(({ position }) => position === turns.at(-1)?.position);
  return (
    turns.find(({ id }) => id === picked) ??
    last.find(({ column }) => column === columns[0]?.id) ??
    last[0]
  );
}

export function PlaygroundScreen({ route }: { route: RouteTo<'playground'> }): ReactElement {
  const open = useOpenRoute(route);
  return open ? <ChatScreen route={open} /> : <Loading />;
}

function ChatScreen({ route }: { route: RouteTo<'playground'> }): ReactElement {
  const { chat, failure } = useChat(route.chat);
  const { setup, change, startNew, becomeChat } = useSetup(route, chat);
  const composer = useRef<ComposerHandle>(null);
  const [picked, setPicked] = useState<number>();
  const [panes, setPanes] = useState<{ chats?: boolean; inspector?: boolean }>({});

  const { columns = [] } = setup ?? {};
  const turns = chat?.turns ?? [];
  const turn = inspectedTurn(turns, columns, picked);
  // The side panes give way to columns, until the user says otherwise.
  const roomForColumns = useMediaQuery('(min-width: 1500px)', false, {
    getInitialValueInEffect: false,
  })
    ? 3
    : 1;
  // A narrow window has room for one side pane. Beside two columns, even the inspector would push a
  // command that awaits approval out of sight.
  const isNarrow = useMediaQuery('(max-width: 1049px)', false, { getInitialValueInEffect: false });
  const showsInspector =
    turn !== undefined &&
    (panes.inspector ?? columns.length <= roomForColumns + (isNarrow ? 0 : 1));
  const showsChats =
    !(isNarrow && showsInspector) && (panes.chats ?? columns.length <= roomForColumns);
  const showChats = useCallbackRef((chats: boolean) =>
    setPanes({ ...panes, chats, ...(isNarrow && chats && { inspector: false }) }),
  );

  // These keep their identity, so that streaming text redraws only its own answer.
  const fill = useCallbackRef((text: string) => composer.current?.fill(text));
  const onChange = useCallbackRef(change);
  const onColumns = useCallbackRef((changed: ChatColumn[]) => change({ columns: changed }));
  const onInspect = useCallbackRef((id: number) => {
    setPicked(id);
    setPanes({ ...panes, inspector: true });
  });
  const keepChats = useCallbackRef(() => isNarrow && showChats(true));
  const onSent = useCallbackRef((id: string, sent: ChatSetup) => {
    setPicked(undefined);
    if (id !== route.chat) becomeChat(id, sent);
  });

  const canCompare = setup !== undefined && columns.length < MOST_COLUMNS;
  const compare = (): void => onColumns([...columns, ...columns.slice(-1).map(copyColumn)]);
  useCommands([
    canCompare && {
      id: 'add-column',
      group: t('playground.this-chat'),
      label: t('playground.compare.command'),
      run: compare,
    },
  ]);
  useTurnCommands(turn, fill);

  const middle = setup && (
    <div className={classes.fill}>
      <div className={classes.columns}>
        <div className={classes.fill} style={{ minWidth: columns.length * COLUMN_WIDTH }}>
          <ColumnBar columns={columns} onChange={onColumns} />
          {chat ? (
            <Conversation
              key={`turns ${chat.id}`}
              turns={turns}
              columns={columns}
              selected={showsInspector ? turn.id : undefined}
              onInspect={onInspect}
            />
          ) : (
            <Box flex={1} mih={0} style={{ overflow: 'auto' }}>
              {route.chat ? (
                <Loading />
              ) : (
                <StartHere setup={setup} skill={route.skill} fill={fill} onColumns={onColumns} />
              )}
            </Box>
          )}
        </div>
      </div>
      <Composer
        key={route.chat}
        ref={composer}
        chat={route.chat}
        setup={setup}
        isBusy={turns.some(({ running }) => running)}
        onChange={onChange}
        onSent={onSent}
      />
    </div>
  );

  return (
    <Page
      title={t('playground.title')}
      toolbar={
        <>
          <IconButton
            icon={PanelLeft}
            label={t('playground.chats.show')}
            pressed={showsChats}
            onClick={() => showChats(!showsChats)}
          />
          {chat && (
            <Text truncate c="dimmed">
              {say(chatTitle(chat.title))}
            </Text>
          )}
          {chat && <ChatMenu chat={chat.id} title={say(chatTitle(chat.title))} />}
        </>
      }
      actions={
        <>
          <Button
            variant="default"
            leftSection={<Columns2 size={14} />}
            disabled={!canCompare}
            onClick={compare}
          >
            {t('playground.compare')}
          </Button>
          <Button variant="default" leftSection={<Plus size={14} />} onClick={startNew}>
            {t('playground.new-chat')}
          </Button>
          <IconButton
            icon={PanelRight}
            label={t('playground.inspector.show')}
            disabled={!turn}
            pressed={showsInspector}
            onClick={() => setPanes({ ...panes, inspector: !showsInspector })}
          />
        </>
      }
    >
      <Split
        id="playground"
        panes={[
          showsChats && {
            id: 'chats',
            size: 200,
            minSize: 160,
            content: <ChatList open={route.chat} onPick={keepChats} />,
          },
          {
            id: 'conversation',
            minSize: 380,
            content: failure ? (
              <Box p="md">
                <ErrorAlert failure={failure} />
              </Box>
            ) : (
              (middle ?? <Loading />)
            ),
          },
          showsInspector && {
            id: 'inspector',
            size: 280,
            minSize: 230,
            content: (
              <aside className={classes.side} aria-label={t('playground.this-turn')}>
                <Inspector turn={turn} fill={fill} tried={route.skill} />
              </aside>
            ),
          },
        ]}
      />
    </Page>
  );
}
