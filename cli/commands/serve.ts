import type { Command } from 'commander';
import { wholeNumber } from '../option-values.ts';
import { serveApp } from '../server/serve-app.ts';

export function define(command: Command): void {
  command
    .option('--port <n>', 'the port to listen on (default: any free one)', wholeNumber(0, 65_535))
    .action(async ({ port }: { port?: number }) => {
      await serveApp(port);
    });
}
