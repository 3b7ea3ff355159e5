import type { Command } from 'commander';
import { packageRoot } from '../../electron/core/package-root.ts';
import { errorText } from '../../shared/errors.ts';
import { hasDisplay, runDesktopWindow } from '../desktop-window.ts';
import { plain } from '../output.ts';

async function openInBrowser(): Promise<void> {
  const { serveApp } = await import('../server/serve-app.ts');
  const { browserHost } = await import('../server/browser-host.ts');
  const url = await serveApp();
  if (!hasDisplay(process.env)) return;
  await browserHost.open(url).catch((error: unknown) => {
    console.error(`No browser opened, so open that address yourself. ${errorText(error)}`);
  });
}

export function define(command: Command): void {
  command
    .option('--browser', 'open it in your browser, not in a window of its own')
    .action(async ({ browser }: { browser?: true }) => {
      if (!browser) {
        const outcome = await runDesktopWindow(packageRoot(), process.env);
        if ('exitCode' in outcome) {
          process.exitCode = outcome.exitCode;
          return;
        }
        console.error(
          `${plain(outcome.unavailable)}, so the app is served to your browser instead.`,
        );
      }
      await openInBrowser();
    });
}
