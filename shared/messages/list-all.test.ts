import { expect, test } from 'vitest';
import { listAll } from './list-all.ts';

test.each([
  ['en', ['Codex', '会议'], 'Codex and 会议'],
  ['zh-CN', ['Cursor', 'Codex', 'OpenCode'], 'Cursor、Codex 和 OpenCode'],
  ['zh-CN', ['会议', 'Q3报告'], '会议和 Q3报告'],
  ['zh-CN', [], ''],
])('in %s, %j is “%s”', (locale, items, text) => {
  expect(listAll(items, locale)).toBe(text);
});
