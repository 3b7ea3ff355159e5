import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { CLI } from './run-cli.ts';

/** Starts the built app's loopback server, and waits for its URL. */
export async function serveBuiltApp(env: Record<string, string>, port = 0) {
  const server = execa(process.execPath, [CLI, 'serve', '--port', String(port)], {
    env,
    extendEnv: false,
    reject: false,
  });
  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    server.kill(signal);
    return (await server).stderr;
  }
  for await (const url of createInterface(server.stdout)) return { url, stop };
  throw new Error(`The app did not start: ${(await server).stderr}`);
}
