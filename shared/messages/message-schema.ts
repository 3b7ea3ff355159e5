import { z } from 'zod';
import { isMessage, verbatim, type Message } from './message.ts';

/** A stored message. Version 1 stored finished sentences, which are shown as they are. */
export const messageSchema: z.ZodType<Message> = z.union([
  z.string().transform(verbatim),
  z.custom<Message>(isMessage),
]);
