import { randomUUID } from 'node:crypto';
import { userError } from '../../../shared/errors.ts';
import type { ChatColumn, ChatSetup, TurnFacts } from '../../../shared/playground/chat.ts';
import { lastEvent } from '../../../shared/turns/turn-view.ts';
import type { Drafts } from '../editor/index.ts';
import type { Foundation } from '../foundation.ts';
import type { ChatStore } from './chat-store.ts';
import { columnLibrary, type LibrarySources } from './column-library.ts';
import type { LibraryRecord } from './library-record.ts';
import type { LiveTurns, PlannedTurn } from './live-turns.ts';
import { topLayers } from './top-layers.ts';
import type { StoredTurn, TurnStore } from './turn-store.ts';
import type { Workspaces } from './workspaces.ts';

interface Dependencies extends LibrarySources, Pick<Foundation, 'database'> {
  drafts: Drafts;
  store: ChatStore;
  turnStore: TurnStore;
  live: LiveTurns;
  workspaces: Workspaces;
  /** Sends the whole chat to those who follow it. */
  republish: (chat: string) => void;
}

interface Prepared {
  column: string;
  facts: TurnFacts;
  record: LibraryRecord;
  request: PlannedTurn;
}

export interface Sender {
  /** Starts a turn in each column, and a chat if none is named. Returns the chat's id at once. */
  send(input: {
    chat?: string | undefined;
    setup: ChatSetup;
    message: string;
    files?: File[] | undefined;
  }): Promise<string>;
  /**
   * Runs a turn's message again, or an edited one, in place of that turn and all after it.
   * With `alone`, the other columns keep their answers. Returns the handle for `undoResend`.
   */
  resend(input: {
    turn: number;
    message?: string | undefined;
    alone?: boolean | undefined;
  }): Promise<number>;
  undoResend(handle: number): Promise<void>;
}

export function createSender(dependencies: Dependencies): Sender {
  const { database, store, turnStore, live, workspaces } = dependencies;

  function refuseIfBusy(chat: string): void {
    if (!live.activity(chat)) return;
    throw userError('chat-busy');
  }

  /** All that can be refused happens here, before the chat changes. */
  async function prepare(
    chat: string,
    setup: ChatSetup,
    columns: ChatColumn[],
    message: string,
    attached: string[],
  ): Promise<Prepared[]> {
    if (message.trim() === '' && attached.length === 0) throw userError('empty-message');
    const top = await topLayers(setup, dependencies);
    const prepared: Prepared[] = [];
    for (const { id, model, format, library } of columns) {
      const { name, loader, stack, record } = columnLibrary(library, top, dependencies);
      const workspace = await workspaces.of(chat, id, setup);
      const attachedFiles = await workspaces.place(chat, attached, workspace.folder);
      prepared.push({
        column: id,
        facts: {
          library: name,
          workspace: workspace.folder,
          attached,
          overrides: [],
          produced: [],
        },
        record: await record(),
        request: {
          message,
          model,
          loader,
          stack,
          workspace,
          attachedFiles,
          options: format ? { format } : {},
        },
      });
    }
    refuseIfBusy(chat);
    return prepared;
  }

  /** Stores the new turns, and returns the function that runs them. */
  function addTurns(chat: string, position: number, prepared: Prepared[]): () => void {
    const earlier = turnStore.of(chat);
    const added = prepared.map(({ column, facts, record, request }) => ({
      record,
      turn: turnStore.add({ chat, column, position }, facts, record),
      request: {
        ...request,
        history: earlier
          .filter((turn) => turn.column === column)
          .flatMap(({ id }) => turnStore.events(id)),
      },
    }));
    store.touch(chat);
    return () => added.forEach(({ turn, request, record }) => live.start(turn, request, record));
  }

  return {
    async send({ chat: known, setup, message, files = [] }) {
      const chat = known === undefined ? randomUUID() : store.get(known).id;
      refuseIfBusy(chat);
      const attached = await workspaces.keep(chat, files);
      const prepared = await prepare(chat, setup, setup.columns, message, attached).catch(
        async (error: unknown) => {
          if (!known) await workspaces.remove(chat);
          throw error;
        },
      );
      const run = database()
        .transaction(() => {
          if (known) store.configure(chat, setup);
          else store.create(message.trim() || attached.join(', '), setup, chat);
          return addTurns(chat, (turnStore.of(chat).at(-1)?.position ?? -1) + 1, prepared);
        })
        .immediate();
      run();
      return chat;
    },

    async resend({ turn, message, alone }) {
      const { chat, column, position, attached } = turnStore.get(turn);
      const { setup } = store.get(chat);
      const isAlone =
        alone &&
        setup.columns.some(({ id }) => id === column) &&
        turnStore.of(chat).at(-1)?.position === position;
      const isReplaced = (other: StoredTurn): boolean =>
        other.position >= position && (!isAlone || other.column === column);
      const columns = setup.columns.filter(({ id }) => !isAlone || id === column);
      const text = message ?? lastEvent(turnStore.events(turn), 'turn-started')?.message ?? '';
      const prepared = await prepare(chat, setup, columns, text, attached);
      const { handle, run } = database()
        .transaction(() => ({
          handle: turnStore.replace(turnStore.of(chat).filter(isReplaced)),
          run: addTurns(chat, position, prepared),
        }))
        .immediate();
      dependencies.republish(chat);
      run();
      return handle;
    },

    async undoResend(handle) {
      const replaced = turnStore.replacedBy(handle);
      if (!replaced[0]) return;
      const { chat, position } = replaced[0];
      const cameSince = (turn: StoredTurn): boolean =>
        turn.position > position ||
        (turn.position === position &&
          (turn.id > handle || replaced.some(({ column }) => column === turn.column)));
      await live.stop(chat);
      database()
        .transaction(() => {
          turnStore.replace(turnStore.of(chat).filter(cameSince));
          turnStore.bringBack(handle);
          store.touch(chat);
        })
        .immediate();
      dependencies.republish(chat);
    },
  };
}
