import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Host } from '../../electron/core/host.ts';

async function openWithSystem(path: string): Promise<void> {
  const { default: open } = await import('open');
  await open(path);
}

/** The browser runs on this computer, so its file manager is the user's. It has no dialogs. */
export const browserHost: Host = {
  async reveal(path) {
    // On macOS, opening a folder such as Tool.app would start it.
    const opensAsFolder = (await stat(path)).isDirectory() && !/\.\w+[\\/]?$/.test(path);
    await openWithSystem(opensAsFolder ? path : dirname(path));
  },
  open: openWithSystem,
};
