import { expect, test } from 'vitest';
import { inEnglish } from '../../../shared/messages/say.ts';
import { parseSkill } from '../../../shared/skill/parse-skill.ts';
import { skillText } from '../../../testing/folders.ts';
import { testPlayground } from '../../../testing/test-playground.ts';

test('a draft is validated, and its faults go back to the model once', async () => {
  const { chats, mock } = await testPlayground();
  const draft = (description: string) =>
    JSON.stringify({ name: '../Polite Reply', description, instructions: '---\nBe kind.' });
  mock.script([draft(''), draft('Use when: "asked"\n# politely')]);
  const { text, findings } = await chats.advisor.draft(mock.model, 'Answer complaints');

  expect(findings).toEqual([]);
  expect(parseSkill(text, { folderName: 'polite-reply' }).fields).toMatchObject({
    name: 'polite-reply',
    description: 'Use when: "asked" # politely',
  });
  expect(mock.requests[1]?.user).toMatch(/faults:\n- .*description/);

  mock.script(() => draft(''));
  expect((await chats.advisor.draft(mock.model, 'Again')).findings).toMatchObject([
    { severity: 'error' },
  ]);
});

test('only real skills that are switched on are recommended', async () => {
  const { core, chats, mock } = await testPlayground({
    Base: {
      'memo/SKILL.md': skillText('memo'),
      'off/SKILL.md': skillText('off', 'A hidden memo.'),
    },
  });
  core.stacks.switchSkills(['off'], false);
  mock.script([
    JSON.stringify({
      skills: ['invented', 'memo', 'off', 'memo'].map((name) => ({ name, reason: 'It fits.' })),
    }),
  ]);

  expect(inEnglish((await chats.advisor.recommend(mock.model, 'Write a memo')).skills)).toEqual([
    { name: 'memo', layer: 'Base', reason: 'It fits.' },
  ]);
  expect(mock.requests[0]?.raw).not.toContain('hidden');
  expect(
    inEnglish((await chats.advisor.recommend({ provider: 'keyword' }, 'Write a memo')).skills),
  ).toEqual([{ name: 'memo', layer: 'Base', reason: 'Shares the words: memo.' }]);
  expect(mock.requests).toHaveLength(1);
});
