import { startVitest } from 'vitest/node';
import { ensureBuilt } from '../bin/launcher/checkout.cjs';
import { ROOT } from '../bin/launcher/launch.cjs';

ensureBuilt(ROOT);

// Without the usual configuration, which hides the developer's keys from every test.
await startVitest(process.argv.slice(2), {
  config: false,
  root: ROOT,
  watch: false,
  include: ['**/*.live.test.ts'],
  reporters: ['verbose'],
  testTimeout: 300_000,
});
