import { expect, test } from 'vitest';
import { mergeText } from './merge-text.ts';

test.each([
  ['far apart', 'A\nb\nc\n', 'a\nb\nC\n', 'A\nb\nC\n'],
  ['on neighbouring lines', 'A\nb\nc\n', 'a\nB\nc\n', 'A\nB\nc\n'],
  ['after and on the last line', 'a\nb\nc\nd\ne', 'a\nb\nC\n', 'a\nb\nC\nd\ne'],
  ['that remove a line and change the next', 'b\nc\n', 'a\nB\nc\n', 'B\nc\n'],
  ['that are the same', 'A\nb\nc\n', 'A\nb\nc\n', 'A\nb\nc\n'],
  ['on one side only', 'a\nb\nc\n', 'a\nb\nC\n', 'a\nb\nC\n'],
  ['to one line', 'a\nb1\nc\n', 'a\nb2\nc\n', null],
  ['that remove and change one line', 'a\nc\n', 'a\nB\nc\n', null],
  ['inserted at one place', 'a\n1\nb\nc\n', 'a\n2\nb\nc\n', null],
])('edits %s', (_name, one, other, merged) => {
  expect(mergeText('notes.md', 'a\nb\nc\n', one, other)).toBe(merged);
  expect(mergeText('notes.md', 'a\nb\nc\n', other, one)).toBe(merged);
});

test('each line keeps its own line end', () => {
  expect(mergeText('notes.md', 'a\r\nb\nc', 'A\r\nb\nc', 'a\r\nb\nC')).toBe('A\r\nb\nC');
});

test('a key that both sides added is not written twice', () => {
  const skill = (...fields: string[]) => `---\n${fields.join('\n')}\n---\n\nWrite.\n`;
  const fields = ['name: memo', 'description: Writes memos.'];
  const [mine, theirs] = [skill('license: MIT', ...fields), skill(...fields, 'license: ISC')];
  expect(mergeText('SKILL.md', skill(...fields), mine, theirs)).toBeNull();
});
