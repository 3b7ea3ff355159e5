import { ensureBuilt } from '../bin/launcher/checkout.cjs';
import { ROOT } from '../bin/launcher/launch.cjs';
import { runTool } from './tools/run-tool.ts';

ensureBuilt(ROOT);

const args = ['--config', 'packaging/electron-builder.yml', '--publish', 'never'];
if (!(await runTool('electron-builder', [...args, ...process.argv.slice(2)]))) process.exitCode = 1;
