import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ROOT } from '../bin/launcher/launch.cjs';
import { temporaryFolder } from '../testing/temporary-folder.ts';

test('each import rule catches what it is for, in TypeScript', async () => {
  const leaf = 'export const value: number = 1; export type Type = string;';
  const value = (path: string) => `export { value } from '${path}';`;
  const type = (path: string) => `import type { Type } from '${path}'; export type Own = Type;`;
  const folder = temporaryFolder({
    'node_modules/electron/index.js': '',
    'bin/a.cjs': `require('electron');`,
    'cli/leaf.ts': leaf,
    'cli/missing.ts': value('./nothing.ts'),
    'lib/a.ts': value('../cli/leaf.ts'),
    'shared/a.ts': type('./b.ts'),
    'shared/b.ts': type('./a.ts'),
    'shared/c.ts': value('../cli/leaf.ts'),
    'shared/d.ts': value('node:fs'),
    'electron/main.ts': value('electron'),
    'electron/core/api/router.ts': leaf,
    'electron/core/api/down.ts': value('../library/index.ts'),
    'electron/core/api/inside.ts': value('../library/leaf.ts'),
    'electron/core/library/index.ts': value('./leaf.ts'),
    'electron/core/library/leaf.ts': leaf,
    'electron/core/loaders/up.ts': `export const lazy = () => import('../library/index.ts');`,
    'electron/core/novel/index.ts': leaf,
    'electron/core/a.ts': value('./novel/index.ts') + type('../../cli/leaf.ts'),
    'renderer/fine.tsx': type('../electron/core/api/router.ts') + 'export const x = <p />;',
    'renderer/editor/leaf.ts': leaf,
    'renderer/editor/index.ts': value('./leaf.ts'),
    'renderer/library/fine.ts': value('../editor/index.ts'),
    'renderer/library/lazy.ts': `export const lazy = () => import('../editor/leaf.ts');`,
    'renderer/library/inside.ts': value('../editor/leaf.ts'),
    'renderer/a.tsx': value('../electron/core/api/router.ts'),
    'renderer/b.tsx': type('../electron/core/library/leaf.ts'),
  });
  const args = ['--config', join(ROOT, '.dependency-cruiser.cjs'), '--output-type', 'json', '.'];
  const { stdout } = await execa('depcruise', args, {
    cwd: folder,
    preferLocal: true,
    localDir: ROOT,
  });
  const found = JSON.parse(stdout).summary.violations.map(
    ({ from, rule }) => `${from} ${rule.name}`,
  );
  expect(found.sort()).toEqual([
    'bin/a.cjs electron-in-the-desktop-only',
    'bin/a.cjs launcher-needs-no-install',
    'cli/missing.ts resolvable',
    'electron/core/a.ts core-folder-has-a-rule',
    'electron/core/a.ts core-stands-alone',
    'electron/core/a.ts entry-points-stay-apart',
    'electron/core/api/inside.ts core-feature-has-one-entry',
    'electron/core/loaders/up.ts core-loaders',
    'lib/a.ts entry-points-stay-apart',
    'renderer/a.tsx router-as-a-type-only',
    'renderer/b.tsx renderer-goes-through-the-api',
    'renderer/library/inside.ts screen-feature-has-one-entry',
    'shared/a.ts no-cycles',
    'shared/c.ts shared-stands-alone',
    'shared/d.ts no-node-in-the-page',
  ]);
});
