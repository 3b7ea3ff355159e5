import { z } from 'zod';
import { parseJson } from './explain-failure.ts';

const chatSchema = z.looseObject({ model: z.string(), messages: z.array(z.looseObject({})) });

/** Inside a JSON text, a quote is escaped, so this can only be a key. The body's own comes first. */
const MODEL_FIELD = /"model":"(?:[^"\\]|\\.)*"/;
const MODEL_WITHIN = 2000;

type Chat = z.infer<typeof chatSchema>;

interface OptionalField {
  /** How a server names it in a refusal. */
  named: RegExp;
  drop(chat: Chat): Chat;
}

/** What a chat request can do without. Some servers refuse a field that they do not know. */
const OPTIONAL_FIELDS: OptionalField[] = [
  { named: /stream_options/, drop: (chat) => ({ ...chat, stream_options: undefined }) },
  {
    named: /reasoning_content/,
    drop: (chat) => ({
      ...chat,
      messages: chat.messages.map((message) => ({ ...message, reasoning_content: undefined })),
    }),
  },
  // The instructions hold the schema too, and the reply is checked against it.
  {
    named: /response.format|json_schema/,
    drop: (chat) => ({ ...chat, response_format: undefined }),
  },
];

const textOf = async (body: string | Blob): Promise<string> =>
  typeof body === 'string' ? body : body.text();

function bodyWithout(fields: OptionalField[], body: string): string {
  const chat = chatSchema.safeParse(parseJson(body)).data;
  return chat ? JSON.stringify(fields.reduce((rest, field) => field.drop(rest), chat)) : body;
}

/**
 * Sends a chat request again without an optional field that the server refused by name. Once that
 * has worked, later requests for the model leave the field out from the start.
 */
export function droppingRefusedFields(send: typeof fetch): typeof fetch {
  const learned = new Map<string, OptionalField[]>();
  return async (url, init) => {
    const whole = init?.body;
    if (!(typeof whole === 'string' || whole instanceof Blob) || typeof url !== 'string')
      return send(url, init);
    const model = `${url} ${MODEL_FIELD.exec(await textOf(whole.slice(0, MODEL_WITHIN)))?.[0]}`;
    const dropped = [...(learned.get(model) ?? [])];
    for (;;) {
      // A body can hold a large library's listing, so it is read only when something must go.
      const body = dropped.length > 0 ? bodyWithout(dropped, await textOf(whole)) : whole;
      const response = await send(url, { ...init, body });
      if (response.ok) learned.set(model, dropped);
      if (response.status !== 400 && response.status !== 422) return response;
      const said = await response.clone().text();
      const sent = await textOf(body);
      const refused = OPTIONAL_FIELDS.find(
        (field) => field.named.test(said) && bodyWithout([field], sent) !== bodyWithout([], sent),
      );
      if (!refused) return response;
      dropped.push(refused);
    }
  };
}
