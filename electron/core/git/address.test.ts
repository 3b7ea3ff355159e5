import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanSubfolder, isGitUrl, parseGitAddress } from './address.ts';

const REPOSITORY = 'https://example.com/team/skills';

test.each([
  [` ${REPOSITORY}.git\n`, { url: `${REPOSITORY}.git`, ref: '' }],
  [`git clone "${REPOSITORY}"`, { url: REPOSITORY }],
  [`${REPOSITORY}#v2`, { url: REPOSITORY, ref: 'v2' }],
  [`${REPOSITORY}?tab=readme-ov-file#readme`, { url: REPOSITORY, ref: '' }],
  [`${REPOSITORY}/tree/main/a%20b/`, { url: REPOSITORY, refAndFolder: 'main/a b' }],
  [`${REPOSITORY}/-/blob/main/memo/SKILL.md`, { url: REPOSITORY, refAndFolder: 'main/memo' }],
  ['github.com/team/skills', { url: 'https://github.com/team/skills' }],
  ['git@example.com:team/skills.git', { url: 'git@example.com:team/skills.git' }],
  ['ssh://git@example.com:2222/skills', { url: 'ssh://git@example.com:2222/skills' }],
])('reads %j', (typed, expected) => {
  expect(isGitUrl(typed)).toBe(true);
  expect(parseGitAddress(typed)).toMatchObject(expected);
});

test.each(['./skills', '/home/me/skills.git', 'C:\\skills', 'memo.zip'])(
  '%j is a path',
  (typed) => {
    expect(isGitUrl(typed)).toBe(false);
  },
);

test.each([
  '',
  'skills',
  '--upload-pack=program',
  'ext::program',
  'helper::https://example.com/a',
  'helper://example.com/a',
  'ssh://-oProxyCommand=program/a',
  'ssh://git@-oProxyCommand=program/a',
  'git@example.com:-option',
  'https://example.com/a\nb',
])('refuses the address %j', (typed) => {
  expect(() => parseGitAddress(typed)).toThrow('is not the address of a git repository');
});

test('a subfolder is tidied, and is refused if it could lead out', async () => {
  expect(cleanSubfolder(' .\\skills\\team/ ')).toBe('skills/team');
  await fc.assert(
    fc.property(
      fc.array(fc.constantFrom('a', '.', '', '..')),
      fc.constantFrom('/', '\\'),
      (parts, slash) => {
        const clean = () => cleanSubfolder(parts.join(slash));
        if (parts.includes('..')) expect(clean).toThrow('leads outside');
        else expect(clean()).toBe(parts.filter((part) => part === 'a').join('/'));
      },
    ),
  );
});
