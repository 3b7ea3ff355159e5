import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { codesOf, context, fixAll, readStrictly } from '../../testing/skill-texts.ts';
import { applyFixes } from './apply-fixes.ts';
import { parseSkill, parseSkillText } from './parse-skill.ts';
import { setBody, setField, setManualOnly, setMetadata, setTools } from './set-field.ts';
import { decodeText, encodeText, TEXT_ENCODINGS } from './text-file.ts';

const HEAD = '---\nname: memo\ndescription: Writes memos.\n';
const closing = (text: string) =>
  parseSkill(text, context).findings.find(({ code }) => code === 'unclosed-frontmatter');
const bodyOf = (text: string) => text.slice(parseSkill(text, context).bodyStart);
const choosing = (text: string, code: string) =>
  applyFixes({ text, encoding: 'utf-8', clean: true }, context, (found) => found.code === code)
    .text;

test.each([
  '\nWrite a short memo.\n\n---\nAlways sign it.',
  '# Memo\nWrite it: briefly.\n- Sign it.\n\n---\n',
  '\n# Memo\n\n```yaml\nname: other\nmetadata:\n  a: b\n```\n\n---\n',
])('a rule in the instructions does not stand in for the closing dashes: %j', (body) => {
  expect([codesOf(HEAD + body), bodyOf(HEAD + body)]).toEqual([['unclosed-frontmatter'], body]);
  expect(fixAll(HEAD + body)).toBe(`${HEAD}---\n${body}`);
});

test.each([
  '\n# Memo\n\n---\nSign it.',
  '# Memo\n\n---\nSign it.',
  '\nImportant: be brief.\n\n---\nSign it.',
  '\nMemo\n---\nSign it.',
  '\n    indented code\n\n---\nSign it.',
  '\nWrite this:\n\nDescription: what happened\n\n----\n',
  'Tone: formal\n\nSign it.',
])('text that could be YAML stays in the instructions, and the fix asks: %j', (body) => {
  const text = HEAD + body;
  expect([closing(text)?.fix?.guess, bodyOf(text), fixAll(text)]).toEqual([true, body, text]);
  expect(choosing(text, 'unclosed-frontmatter')).toBe(`${HEAD}---\n${body}`);
});

test('a sentence just above the dashes may be either, so both fixes ask and no field overwrites it', () => {
  const text = `${HEAD}Use it for notes.\n---\nSign it.`;
  expect(parseSkill(text, context).fields?.description).toBe('Writes memos. Use it for notes.');
  expect([codesOf(text), fixAll(text)]).toEqual([['unclosed-frontmatter', 'uneven-indent'], text]);
  expect(choosing(text, 'uneven-indent')).toBe(`${HEAD}  Use it for notes.\n---\nSign it.`);
  expect(bodyOf(choosing(text, 'unclosed-frontmatter'))).toBe('Use it for notes.\n---\nSign it.');
  expect(() => setField(text, 'description', 'New')).toThrow(/without altering/);
  expect(setField(text, 'name', 'note')).toBe(text.replace('memo', 'note'));
});

test.each([
  '\n',
  '\nversion: 1\n\n',
  'Author: Ann Lee\n',
  '# Keep this short\n',
  '\n# license: MIT\n\n',
  '\n# Who to ask\nowner: Ann\ntags:\n- a\n- b\n',
  '\n  A second paragraph.\n',
  'metadata:\n  a: b\n\n  c: d\n\n',
  'notes: |\n  One.\n\n  # Two\n\n  ---\n',
])('valid frontmatter may end with %j', (end) => {
  const text = `${HEAD}${end}---\nSign it.`;
  expect([codesOf(text), bodyOf(text)]).toEqual([[], 'Sign it.']);
});

test('the marks of a code block around the skill go, and those of its instructions stay', () => {
  const text = `${HEAD}---\n\n\`\`\`\nls\n\`\`\`\n`;
  expect(fixAll(`\`\`\`markdown\n${text}\`\`\`\n`)).toBe(text);
  expect(fixAll(`\`\`\`markdown\n${text}`)).toBe(text);
});

test('instructions typed into the form are not read as fields for want of closing dashes', () => {
  expect(setBody(`${HEAD}\nOld`, 'note: new')).toBe(`${HEAD}---\nnote: new`);
});

const fields = fc
  .tuple(
    fc.constantFrom(
      'description: Writes memos.',
      'description: Writes memos',
      'description: "Use when: asked"',
      'description: >-\n  Writes\n  memos.',
    ),
    fc.subarray([
      'license: MIT',
      'version: 2',
      'metadata:\n  team: sales',
      'allowed-tools:\n  - Read',
    ]),
  )
  .chain(([description, others]) =>
    fc.shuffledSubarray(['name: memo', description, ...others], { minLength: others.length + 2 }),
  )
  .map((lines) => `${lines.join('\n')}\n`);

const OPENINGS = [
  '# Memo\n',
  'Write a short memo.',
  'Important: be brief.',
  '**Goal**: a memo',
  'Steps:\n- Greet.\n- Sign: always',
  '- Greet.\n- Sign.',
  '1. Greet: warmly.',
  '> Note: “quoted”',
  '| a | b |\n| --- | --- |',
  '```yaml\n---\nname: other\ndescription: An example\n---\n```',
  '```\nmetadata:\n\tkind: x\n```',
  'Description: what happened.',
  '写一份备忘录。',
];
const body = fc
  .tuple(
    fc.constantFrom('', '\n'),
    fc.constantFrom(...OPENINGS),
    fc.array(
      fc.tuple(
        fc.constantFrom('\n', '\n\n'),
        fc.constantFrom(...OPENINGS, '---', '---', '---', '----', '...', 'name: Ann', '    code'),
      ),
      { maxLength: 6 },
    ),
  )
  .map(([gap, first, others]) => `${gap}${first}${others.flat().join('')}\n`);

const damaged = fc
  .record({
    fields,
    body,
    opening: fc.constantFrom('---\n', '---\n', '', '\n---\n', '—\n'),
    closing: fc.constantFrom('', '', '', '---\n', '--\n', '--- \n'),
    indent: fc.constantFrom('  ', '\t', '\u00a0\u00a0'),
    quotes: fc.constantFrom('"$1"', '$1', '“$1”', '"$1'),
    colon: fc.constantFrom(': ', ':', '：'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    encoding: fc.constantFrom(...TEXT_ENCODINGS),
  })
  .map((damage) => {
    const head = damage.fields
      .replace(/^ {2}/gm, damage.indent)
      .replace(/"(.*)"/, damage.quotes)
      .replace('name: ', `name${damage.colon}`);
    const text = damage.opening + head + damage.closing + damage.body;
    const bytes = encodeText(text.replaceAll('\n', damage.lineEnd), damage.encoding);
    return { file: decodeText(bytes), instructions: damage.body };
  });

const plain = (text: string) => text.replace(/\r\n?/g, '\n');
const RUNS = { seed: 1, numRuns: 400 };

test('automatic fixes keep every word of a damaged skill, or leave the decision to a person', async () => {
  const property = fc.property(damaged, ({ file, instructions }) => {
    const fixed = applyFixes(file, context);
    expect(plain(fixed.text).slice(-instructions.length)).toBe(instructions);
    const asks = closing(fixed.text)?.fix?.guess;
    if (!asks)
      expect(readStrictly(plain(fixed.text))).toMatchObject({ name: 'memo', body: instructions });
  });
  await fc.assert(property, RUNS);
});

test('a damaged skill loads with all its instructions, or says that the dashes may be missing', async () => {
  const property = fc.property(damaged, ({ file, instructions }) => {
    const { bodyStart } = parseSkillText(file, context);
    const isWhole = plain(file.text.slice(bodyStart)) === instructions;
    expect(isWhole || closing(file.text)?.fix?.guess).toBe(true);
  });
  await fc.assert(property, RUNS);
});

test('setting a field of a damaged skill keeps every word, or is refused', async () => {
  const write = fc.constantFrom(
    (text: string) => setField(text, 'name', 'note'),
    (text: string) => setField(text, 'description', 'New: text'),
    (text: string) => setField(text, 'license', ''),
    (text: string) => setTools(text, []),
    (text: string) => setMetadata(text, 'team', null),
    (text: string) => setManualOnly(text, true),
  );
  const property = fc.property(damaged, write, ({ file, instructions }, change) => {
    let { text } = file;
    try {
      text = change(text);
    } catch (error) {
      expect(error).toMatchObject({ code: 'frontmatter-not-editable' });
    }
    expect(plain(text).slice(-instructions.length)).toBe(instructions);
  });
  await fc.assert(property, RUNS);
});
