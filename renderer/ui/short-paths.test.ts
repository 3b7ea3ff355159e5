import { expect, test } from 'vitest';
import { shortenPaths } from './short-paths.ts';

test('a path under the home folder starts with ~', () => {
  expect(shortenPaths('/home/ann/a, “/home/ann/b” 和/home/ann/c', '/home/ann')).toBe(
    '~/a, “~/b” 和~/c',
  );
  expect(shortenPaths('In: C:\\Users\\ann\\a', 'C:\\Users\\ann')).toBe('In: ~\\a');
});

test.each([
  'file:///home/ann/repo',
  'ssh://host/home/ann/repo',
  'host:/home/ann/repo',
  '/backup/home/ann/skills',
  '/home/anne/skills',
])('%s stays as it is', (text) => {
  expect(shortenPaths(text, '/home/ann')).toBe(text);
});
