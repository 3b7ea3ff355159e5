import { createCore, type Core } from '../electron/core/create-core.ts';
import { browserHost } from './server/browser-host.ts';
import { runAndClose } from './with-foundation.ts';

export function withCore(job: (core: Core) => Promise<void>): Promise<void> {
  return runAndClose(createCore({ host: browserHost }), job);
}
