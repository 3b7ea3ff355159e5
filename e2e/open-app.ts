import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type Page } from '@playwright/test';
import { serveBuiltApp } from '../testing/serve-app.ts';

const ROOT = join(import.meta.dirname, '..');

export const IN_ELECTRON = process.env.SKILLSTACK_E2E === 'electron';

/** Electron's package writes this file once it has its binary. */
export const HAS_ELECTRON = existsSync(join(ROOT, 'node_modules', 'electron', 'path.txt'));

export interface OpenedApp {
  page: Page;
  url: string;
  /** Returns what the app wrote to stderr that no journey should cause. */
  stop(how: 'quit' | 'crash'): Promise<string>;
}

export async function openInBrowser(page: Page, env: Record<string, string>): Promise<OpenedApp> {
  const server = await serveBuiltApp(env);
  return {
    page,
    url: server.url,
    async stop(how) {
      if (how === 'quit') await page.goto('about:blank');
      const stderr = await server.stop(how === 'crash' ? 'SIGKILL' : 'SIGTERM');
      await page.goto('about:blank');
      return stderr;
    },
  };
}

export async function openInElectron(env: Record<string, string>): Promise<OpenedApp> {
  const electron = await _electron.launch({ args: [ROOT], env });
  const page = await electron.firstWindow();
  await page.waitForURL(/^app:/);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  return {
    page,
    url: page.url(),
    async stop(how) {
      if (how === 'crash') electron.process().kill('SIGKILL');
      else await electron.close();
      return '';
    },
  };
}
