/** Tells whoever shows a feature's data that it changed. A topic is the name of its API. */
export interface Topics {
  announce(topic: string): void;
  subscribe(listener: (topic: string) => void): () => void;
}

export interface Channel<Message> {
  send: (message: Message) => void;
  /** Returns the function that ends the subscription. */
  subscribe: (listener: (message: Message) => void) => () => void;
}

export function createChannel<Message>(): Channel<Message> {
  const listeners = new Set<(message: Message) => void>();
  return {
    send: (message) => listeners.forEach((listener) => listener(message)),
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export function createTopics(): Topics {
  const { send, subscribe } = createChannel<string>();
  return { announce: send, subscribe };
}
