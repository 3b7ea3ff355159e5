import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inEnglish } from '../../../shared/messages/say.ts';
import { skillText, writeFiles } from '../../../testing/folders.ts';
import { testCore } from '../../../testing/test-core.ts';
import { problemsOf } from './stack-view.ts';

async function withNoWatchesLeft(sweepSeconds: number) {
  // Really running out of watches would starve every other program on the computer.
  const watch = vi.spyOn(fs, 'watch').mockImplementation(() => {
    throw Object.assign(new Error('System limit for number of file watchers reached'), {
      code: 'ENOSPC',
    });
  });
  onTestFinished(() => watch.mockRestore());
  const { core, home } = testCore({ L: {} });
  core.library.settings.update({ sweepSeconds });
  await core.library.follow();
  const problems = async () => inEnglish(problemsOf(await core.library.view()));
  await expect
    .poll(problems)
    .toMatchObject([
      { code: 'watch-failed', message: expect.stringContaining('run out of file watches') },
    ]);
  async function expectNewSkillToShow() {
    writeFiles(home, { 'L/a/SKILL.md': skillText('a') });
    await expect.poll(() => core.library.loader().list()).toMatchObject([{ name: 'a' }]);
  }
  await core.library.refresh();
  return { core, watch, problems, expectNewSkillToShow };
}

test('with no watches left, the layer says so and the sweep finds the change', async () => {
  const { expectNewSkillToShow } = await withNoWatchesLeft(1);
  await expectNewSkillToShow();
});

test('a reload starts the watch once the system allows it', async () => {
  const { core, watch, problems, expectNewSkillToShow } = await withNoWatchesLeft(86_400);
  watch.mockRestore();
  await core.library.refresh();
  await expect.poll(problems).toEqual([]);
  await expectNewSkillToShow();
});
