import { runTool } from './tools/run-tool.ts';

const SOURCES = ['bin', 'cli', 'electron', 'lib', 'renderer', 'scripts', 'shared'];

const CHECKS: [check: string, tool: string, ...args: string[]][] = [
  ['lint', 'oxlint', '--type-aware'],
  ['format', 'prettier', '--check', '--log-level=warn', '.'],
  ['types', 'tsc', '-p', 'shared'],
  ['types', 'tsc', '-p', '.'],
  ['types', 'tsc', '-p', 'renderer'],
  ['imports', 'depcruise', '--output-type', 'err-long', ...SOURCES],
];

const names = new Set(CHECKS.map(([check]) => check));
const chosen = process.argv.slice(2);
if (chosen.some((check) => !names.has(check))) {
  console.error(`Usage: npm run check [-- ${[...names].join(' | ')}]`);
  process.exit(2);
}

for (const [check, tool, ...args] of CHECKS) {
  if (chosen.length > 0 && !chosen.includes(check)) continue;
  const passed = await runTool(tool, args);
  console.error(`${passed ? 'passed' : 'FAILED'}: ${tool} ${args.join(' ')}`);
  if (!passed) process.exitCode = 1;
}
