import { useEffect, useState } from 'react';
import type { Failure } from '../../shared/errors.ts';
import { applyUpdate } from '../../shared/playground/chat-updates.ts';
import type { Chat } from '../../shared/playground/chat.ts';
import { api } from '../client/api.ts';
import { failureOf } from '../client/failure.ts';

const RETRY_MS = 300;

interface Followed {
  chat?: Chat | undefined;
  failure?: Failure;
}

/** A chat as the core has it, kept current. After a dropped connection it picks the stream up again. */
export function useChat(id: string | undefined): Followed {
  const [state, setState] = useState<Followed & { id?: string }>({});

  useEffect(() => {
    if (id === undefined) return undefined;
    const left = new AbortController();
    async function follow(chat: string): Promise<void> {
      while (!left.signal.aborted) {
        try {
          for await (const updates of await api.chats.follow({ chat }, { signal: left.signal })) {
            if (!left.signal.aborted)
              setState((known) => ({ id: chat, chat: updates.reduce(applyUpdate, known.chat) }));
          }
        } catch (error) {
          const failure = failureOf(error);
          if (failure.code !== 'disconnected' && !left.signal.aborted)
            return setState({ id: chat, failure });
        }
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    void follow(id);
    return () => left.abort();
  }, [id]);

  return state.id === id ? state : {};
}
