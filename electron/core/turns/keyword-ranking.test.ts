import { expect, test } from 'vitest';
import { rankSkills } from './keyword-ranking.ts';

const SKILLS = Object.entries({
  'meeting-notes':
    'Turns rough notes or a transcript into minutes. Use when asked to write up or summarise a meeting.',
  'csv-analysis':
    'Analyses a CSV file, giving totals and averages. Use when asked to explore a table of sales data.',
  'cash-flow': 'Forecasts cash and working capital for a small business.',
  整理文件夹: '整理杂乱的文件夹，找出重复文件。当用户想整理或清理下载、桌面等文件夹时使用。',
}).map(([name, description]) => ({ name, description }));

test.each([
  ["Write up today's meeting", 'meeting-notes'],
  ['Could you SUMMARIZE these meetings?', 'meeting-notes'],
  ['analyzing my sales.csv', 'csv-analysis'],
  ['ｃｓｖ', 'csv-analysis'],
  ['帮我清理一下桌面', '整理文件夹'],
  ['What is the capital of France?', undefined],
  ['Write a poem about the sea', undefined],
  ['Can you help me with this, please?', undefined],
  ['今天天气怎么样？', undefined],
  ['__proto__ constructor', undefined],
  ['', undefined],
])('"%s" matches %s', async (message, name) => {
  expect((await rankSkills(SKILLS, message))[0]?.name).toBe(name);
});

test("a match names the message's own words", async () => {
  expect((await rankSkills(SKILLS, 'Summarizing meetings'))[0]!.terms.sort()).toEqual([
    'meetings',
    'summarizing',
  ]);
});
