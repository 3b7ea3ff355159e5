import { z } from 'zod';
import { PROVIDER_IDS, PROVIDERS } from './providers.ts';

/** A connection is one address and one key, spoken to in one provider's protocol. */
export const connectionRefSchema = z.object({
  provider: z.enum(PROVIDER_IDS),
  /** Which of the provider's connections, from 2. The first has no number, and always exists. */
  connection: z.int().min(2).optional(),
});

export const CONNECTION_NAME_CHARACTERS = 60;

export type ConnectionRef = z.infer<typeof connectionRefSchema>;

/** By connection id, for those that the user has named. */
export type ConnectionNames = Record<string, string>;

/** `openai` for the provider's first connection, then `openai@2`. */
export function connectionId({ provider, connection }: ConnectionRef): string {
  return connection === undefined ? provider : `${provider}@${connection}`;
}

export function parseConnectionId(id: string): ConnectionRef | null {
  const [, provider, number] = /^([^@]+)(?:@(\d+))?$/.exec(id) ?? [];
  const ref = { provider, ...(number && { connection: Number(number) }) };
  return connectionRefSchema.safeParse(ref).data ?? null;
}

/** The connection alone, without the other fields of a model or a setting. */
export function connectionOf({ provider, connection }: ConnectionRef): ConnectionRef {
  return connection === undefined ? { provider } : { provider, connection };
}

export function isOnConnection(ref: ConnectionRef): (other: ConnectionRef) => boolean {
  return (other) => connectionId(other) === connectionId(ref);
}

/** The user's name for it, or else `OpenAI`, `OpenAI 2`. */
export function connectionName(ref: ConnectionRef, names: ConnectionNames = {}): string {
  const { label } = PROVIDERS[ref.provider];
  return names[connectionId(ref)] ?? (ref.connection ? `${label} ${ref.connection}` : label);
}
