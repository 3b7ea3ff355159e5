import { ensureBuilt } from '../bin/launcher/checkout.cjs';
import { ROOT } from '../bin/launcher/launch.cjs';
import { runTool } from './tools/run-tool.ts';

ensureBuilt(ROOT);

const args = ['--publish', 'never', ...process.argv.slice(2)];
if (!(await runTool('electron-builder', args))) process.exitCode = 1;
