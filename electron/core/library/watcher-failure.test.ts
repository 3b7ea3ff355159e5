import { expect, test, vi } from 'vitest';
import { inEnglish } from '../../../shared/messages/say.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';
import { problemsOf } from './stack-view.ts';

// Really running out of watches would starve every other program on the computer.
vi.mock('@parcel/watcher', () => ({
  subscribe: (folder: string) =>
    Promise.reject(new Error(`inotify_add_watch on '${folder}' failed: No space left on device`)),
}));

test('with no watches left, the layer says so and the sweep finds the change', async () => {
  const { core, home } = testCore({ L: {} });
  core.library.settings.update({ sweepSeconds: 1 });
  await core.library.follow();
  await expect
    .poll(async () => inEnglish(problemsOf(await core.library.view())))
    .toMatchObject([
      { code: 'watch-failed', message: expect.stringContaining('run out of file watches') },
    ]);
  await core.library.refresh();

  writeFiles(home, { 'L/a/SKILL.md': skillText('a') });
  await expect.poll(() => core.library.loader().list()).toMatchObject([{ name: 'a' }]);
});
