import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { WINDOW_OPEN_LINE } from '../shared/window-open-line.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { runDesktopWindow } from './desktop-window.ts';

const DESKTOP = { DISPLAY: ':0', ELECTRON_RUN_AS_NODE: '1' };

function packageWithElectron({ installer = '', program = '' }) {
  const root = temporaryFolder({
    'node_modules/electron/install.js': installer,
    'node_modules/electron/index.js': `module.exports = __dirname + '/program.cjs';`,
    'node_modules/electron/program.cjs': `#!${process.execPath}\n${program}`,
  });
  chmodSync(join(root, 'node_modules/electron/program.cjs'), 0o755);
  return root;
}

test.runIf(process.platform === 'linux')('without a display, nothing is downloaded', async () => {
  const root = packageWithElectron({ installer: 'process.exit(1)' });
  expect(await runDesktopWindow(root, {})).toEqual({
    unavailable: 'There is no display for a window',
  });
});

// The stand-in for Electron's program needs a shebang.
describe.skipIf(process.platform === 'win32')('with a display', () => {
  test.each([
    {
      installer: `console.error('TypeError: fetch failed\\n    at get (a.js:1:1)'); process.exit(1)`,
      outcome: { unavailable: 'Electron could not be downloaded (TypeError: fetch failed)' },
    },
    {
      program: `console.error('[1:ERROR:bus.cc] No bus\\n[1:FATAL:host.cc] No sandbox'); process.exit(9)`,
      outcome: { unavailable: 'Electron could not start (No sandbox)' },
    },
    { program: `console.log('${WINDOW_OPEN_LINE}'); process.exit(9)`, outcome: { exitCode: 1 } },
    { program: `process.exit(process.env.ELECTRON_RUN_AS_NODE ? 9 : 0)`, outcome: { exitCode: 0 } },
  ])('ends as it should in case %#', async ({ outcome, ...electron }) => {
    vi.spyOn(console, 'error').mockReturnValue();
    expect(await runDesktopWindow(packageWithElectron(electron), DESKTOP)).toEqual(outcome);
  });
});
