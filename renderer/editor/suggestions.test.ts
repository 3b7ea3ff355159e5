import { expect, test } from 'vitest';
import { inEnglish } from '../../shared/messages/say.ts';
import { helpAt, suggestAt } from './suggestions.ts';

const skill = {
  folderName: 'memo',
  files: ['SKILL.md', 'references/house style.md', 'scripts/run.py'],
};

/** `|` marks the cursor. */
function at(marked: string) {
  const offset = marked.indexOf('|');
  const text = marked.replace('|', '');
  const before = text.slice(0, offset).split('\n').at(-1)!;
  return { text, cursor: { offset, before }, line: before + text.slice(offset).split('\n')[0] };
}

test.each([
  [
    '---\nname: a\nlicense: b\nmetadata:\nallowed-tools: c\nde|\n---\n',
    ['description: ', 'compatibility: ', 'disable-model-invocation: '],
  ],
  ['---\nname: |\n---\n', ['memo']],
  ['---\ndescription: Use `|\n---\n', []],
  ['---\n---\nSee [it](re|', ['references/house%20style.md', 'scripts/run.py']],
  ['---\n---\nRun scripts/|', ['references/house style.md', 'scripts/run.py']],
  ['---\n---\nRun `this`|', []],
  ['---\n---\nPlain words|', []],
])('suggestions for %j', (marked, inserts) => {
  const { text, cursor } = at(marked);
  expect(suggestAt(text, cursor, skill).map(({ insert }) => insert)).toEqual(inserts);
});

test.each([
  ['---\nna|me: a\n---\n', expect.stringContaining('folder')],
  ['---\nname: a|b\n---\n', undefined],
  ['---\n---\nRun scripts/r|un.py now', expect.stringContaining('files')],
  ['---\n---\nRun scripts/run.py n|ow', undefined],
])('help for %j', (marked, help) => {
  const { text, cursor, line } = at(marked);
  expect(inEnglish(helpAt(text, cursor, line, skill.files))).toEqual(help);
});
