import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { applyFixes } from './apply-fixes.ts';
import { parseSkill, parseSkillFile } from './parse-skill.ts';
import { decodeText, encodeText, TEXT_ENCODINGS } from './text-file.ts';

const context = { folderName: 'memo' };
const BODY = '\n# Memo\n\nLead with the decision.\n';
const skill = (frontmatter: string) => `---\n${frontmatter}\n---\n${BODY}`;
const described = (rest: string) => skill(`name: memo\ndescription${rest}`);
const codesOf = (text: string) => parseSkill(text, context).findings.map(({ code }) => code);
const fixAll = (text: string) => applyFixes({ text, encoding: 'utf-8', clean: true }, context).text;

/** Reads as a strict agent does, with none of our own code. */
function readStrictly(text: string) {
  const [, frontmatter = '', body] = /^---\r?\n([^]*?\n)---(?:\r?\n|$)([^]*)/.exec(text) ?? [];
  return { ...parse(frontmatter), body };
}

const FIELDS = 'name: memo\ndescription: Write memos';
const RECOVERED: [
  what: string,
  text: string,
  code: string,
  marked: string,
  description?: string,
][] = [
  ['curly quotes', described(': “Write memos”'), 'curly-quotes', '“Write memos”'],
  [
    'curly single quotes',
    described(': ‘Write Ann’s memos’'),
    'curly-quotes',
    '‘Write Ann’s memos’',
    'Write Ann’s memos',
  ],
  ['one curly quote', described(': "Write memos”'), 'curly-quotes', '"Write memos”'],
  [
    'a curly-quoted name',
    skill('name: “memo”\ndescription: Write memos'),
    'curly-quotes',
    '“memo”',
  ],
  ['a non-breaking space', described(':\u00a0Write memos'), 'unusual-space', ':\u00a0'],
  [
    'a French space before the colon',
    described('\u00a0: Write memos'),
    'unusual-space',
    '\u00a0: ',
  ],
  [
    'a non-breaking indent',
    described(': Write\n\u00a0\u00a0memos'),
    'unusual-space',
    '\u00a0\u00a0',
  ],
  [
    'a full-width colon',
    described('：写备忘录：会后使用'),
    'full-width-colon',
    '：',
    '写备忘录：会后使用',
  ],
  ['no space after the colon', described(':Write memos'), 'no-space-after-colon', ':'],
  ['a key in bold', skill('**name**: memo\ndescription: Write memos'), 'key-spelling', '**name**'],
  [
    'a key in capitals',
    skill('name: memo\nDESCRIPTION: Write memos'),
    'key-spelling',
    'DESCRIPTION',
  ],
  ['a wrapped line at the margin', described(': Write\nmemos'), 'uneven-indent', 'memos'],
  [
    'an address at the margin',
    described(': See\nhttps://example.com'),
    'uneven-indent',
    'https://example.com',
    'See https://example.com',
  ],
  ['a block that is not indented', described(': >-\nWrite memos'), 'uneven-indent', 'Write memos'],
  [
    'a key that slipped right',
    skill('name: memo\n description: Write memos'),
    'uneven-indent',
    ' description: Write memos',
  ],
  [
    'an unknown key that slipped right',
    skill('name: memo\n  version: 2\ndescription: Write memos'),
    'uneven-indent',
    '  version: 2',
  ],
  ['a tab in a block', described(': |-\n\tWrite memos'), 'tab-indent', '\t'],
  [
    'a colon in a wrapped value',
    described(': Write\n  when: asked'),
    'needs-quotes',
    'Write\n  when: asked',
    'Write when: asked',
  ],
  [
    'a colon on the next line',
    described(':\n  Use when: asked'),
    'needs-quotes',
    'Use when: asked',
    'Use when: asked',
  ],
  ['a closing colon', described(': Use when:'), 'needs-quotes', 'Use when:', 'Use when:'],
  [
    'quotes inside quotes',
    described(': "Say "hi" now"'),
    'needs-quotes',
    '"Say "hi" now"',
    'Say "hi" now',
  ],
  [
    'two quoted words',
    described(': "Memo" or "note"'),
    'needs-quotes',
    '"Memo" or "note"',
    '"Memo" or "note"',
  ],
  [
    'an apostrophe inside quotes',
    described(": 'It's a memo'"),
    'needs-quotes',
    "'It's a memo'",
    "It's a memo",
  ],
  [
    'a Windows path in quotes',
    described(': "Read C:\\Users"'),
    'needs-quotes',
    '"Read C:\\Users"',
    'Read C:\\Users',
  ],
  ...[
    '*Bold* memos',
    '**Memos**',
    '@team memos',
    '% of memos',
    '!Important memos',
    '{{topic}}',
    '[Beta]',
    '- memos',
    '> memos',
    '& memos',
  ].map((value): [string, string, string, string, string] => [
    `the value ${value}`,
    described(`: ${value}`),
    'needs-quotes',
    value,
    value,
  ]),
  [
    'a colon under metadata',
    skill(`${FIELDS}\nmetadata:\n  note: see: here`),
    'needs-quotes',
    'see: here',
  ],
  ['an at sign in a list', skill(`${FIELDS}\nowners:\n  - @ann`), 'needs-quotes', '@ann'],
  [
    'a key repeated under metadata',
    skill(`${FIELDS}\nmetadata:\n  a: 1\n  a: 2`),
    'repeated-key',
    'a',
  ],
  ['carriage returns alone', skill(FIELDS).replaceAll('\n', '\r'), 'old-line-ends', '---'],
  ['a long dash', `—\n${FIELDS}\n---\n${BODY}`, 'untidy-dashes', '—'],
  ['four closing dashes', `---\n${FIELDS}\n----\n${BODY}\n---\n\nMore.\n`, 'untidy-dashes', '----'],
  ['closing dots', `---\n${FIELDS}\n...\n${BODY}`, 'untidy-dashes', '...'],
  [
    'no closing dashes',
    `---\n${FIELDS}\n${BODY}`,
    'unclosed-frontmatter',
    'description: Write memos',
  ],
  [
    'no closing dashes, but a rule below',
    `---\n${FIELDS}\n${BODY}\n---\n\nMore.\n`,
    'unclosed-frontmatter',
    'description: Write memos',
  ],
  ['no opening dashes', `${FIELDS}\n---\n${BODY}`, 'unopened-frontmatter', 'name: memo'],
  [
    'a comment above',
    `<!-- draft -->\n${skill(FIELDS)}`,
    'text-before-frontmatter',
    '<!-- draft -->\n',
  ],
  [
    'a code block around it all',
    `\`\`\`markdown\n${skill(FIELDS)}\`\`\`\n`,
    'code-block-around-frontmatter',
    '```markdown\n',
  ],
];

describe.each(RECOVERED)('%s', (_what, text, code, marked, description = 'Write memos') => {
  test('loads with one warning on the exact text, and its fix satisfies a strict reader', () => {
    const { fields, findings, bodyStart } = parseSkill(text, context);
    expect(fields).toMatchObject({ name: 'memo', description });
    expect(text.slice(bodyStart)).toMatch(/^\s# Memo/);
    expect(findings).toMatchObject([{ code, severity: 'warning' }]);
    const { range, line, message } = findings[0]!;
    expect(text.slice(range!.start, range!.end)).toBe(marked);
    expect(line).toBe(text.slice(0, range!.start).split('\n').length);
    expect(message).toContain('other agents may drop');

    const fixed = fixAll(text);
    expect(codesOf(fixed)).toEqual([]);
    expect(readStrictly(fixed)).toMatchObject({
      name: 'memo',
      description,
      body: expect.stringContaining(BODY),
    });
  });
});

test.each([
  ['JSON', skill('{"name": "memo", "description": "Write memos"}')],
  ['everything indented', skill('  name: memo\n  description: Write memos')],
  ['comments', skill('# About\nname: memo # short\n\n# What it does\ndescription: Write memos')],
  ['dashes inside a block', described(': |\n  Write\n  ---\n  memos')],
  ['a key inside a quoted value', described(': "Write\n  name: memos"')],
  ['curly quotes inside a value', described(': “Memo” or “note”')],
  ['a sharp sign inside a word', described(': Write C# memos')],
  ['a list at the margin', skill(`${FIELDS}\nallowed-tools:\n- Read\n- Bash(git:*)`)],
  ['unusual keys', skill(`${FIELDS}\nog:title: a\nsize (kb): 1\nx/y: 2\n+1: 3\n? long\n: 4`)],
  ['an alias', skill('name: memo\nshort: &text Write memos\ndescription: *text')],
  ['a list of maps', skill(`${FIELDS}\nhooks:\n  Stop:\n    - type: command\n      run: "a: b"`)],
])('valid YAML raises no alarm: %s', (_what, text) => {
  const { fields, findings } = parseSkill(text, context);
  expect(findings).toEqual([]);
  expect(fields?.description).toBe(readStrictly(text).description.trim());
});

const aliasBomb = Array.from(
  { length: 9 },
  (_, at) => `l${at + 1}: &l${at + 1} [${`*l${at},`.repeat(9)}]`,
);

test.each([
  ['empty-file', ' \n'],
  ['no-frontmatter', '# Memo\n\nAn example:\n\n```\n---\nname: other\ndescription: x\n---\n```\n'],
  ['not-plain-text', '{\\rtf1\\ansi ---'],
  ['not-plain-text', 'PK\u0003\u0004\0\0'],
  ['no-name', skill('description: Write memos')],
  ['no-description', described(': null')],
  ['no-description', skill('name: memo\ndescripton: Write memos')],
  [
    'merge-conflict',
    skill('name: memo\n<<<<<<< HEAD\ndescription: a\n=======\ndescription: b\n>>>>>>> other'),
  ],
  ['invalid-yaml', skill('just some words')],
  ['too-many-aliases', skill(`${FIELDS}\nl0: &l0 x\n${aliasBomb.join('\n')}`)],
  ['frontmatter-too-deep', skill(`${FIELDS}\nx: ${'['.repeat(40)}${']'.repeat(40)}`)],
  ['frontmatter-too-large', described(`: ${'x'.repeat(65_536)}`)],
  ['frontmatter-too-large', described(`: ${'字'.repeat(22_000)}`)],
  ['frontmatter-too-large', skill(`${FIELDS}\n${'key: value\n'.repeat(100_000)}`)],
])('does not load: %s', (code, text) => {
  const { name, fields, findings } = parseSkill(text, context);
  expect({ name, fields }).toEqual({ name: 'memo', fields: null });
  expect(findings).toMatchObject([{ code, severity: 'error', line: expect.any(Number) }]);
});

test('control characters pasted from a terminal are flagged and removed', () => {
  const text = described(': Write \u001b[1mmemos\0');
  expect(codesOf(text)).toEqual(['control-characters']);
  expect(fixAll(text)).toBe(skill(FIELDS));
});

test('frontmatter just under the limit loads', () => {
  expect(codesOf(skill(`${FIELDS}\nnotes: ${'x'.repeat(65_000)}`))).toEqual([]);
});

test('values keep their spelling, and unknown keys pass through as data', () => {
  const text = skill(
    `${FIELDS}\nsource: x\nv: 1.10\nn: 3\nok: false\n__proto__: [a]\ndisable-model-invocation: true\nmetadata:\n  __proto__: 007`,
  );
  const { fields } = parseSkill(text, context);
  expect(JSON.stringify(fields?.extra)).toBe('{"v":"1.10","n":3,"ok":false,"__proto__":["a"]}');
  expect(JSON.stringify(fields?.metadata)).toBe('{"__proto__":"007"}');
  expect(fields?.manualOnly).toBe(true);
});

test('a name matches its folder however the accents are stored', () => {
  const text = skill('name: caf\u00e9\ndescription: Write memos');
  expect(parseSkill(text, { folderName: 'cafe\u0301' }).findings).toEqual([]);
});

test('fix-all mends an invalid name but leaves a valid one, and a likely comment, to a person', () => {
  expect(fixAll(skill('name: Memo Writer\ndescription: Write memos'))).toBe(skill(FIELDS));
  expect(fixAll(described(': Post to #news'))).toBe(described(': "Post to #news"'));
  const choices = skill('name: 备忘录\ndescription: Write memos # shorten this');
  expect(codesOf(choices)).toEqual(['name-mismatch', 'cut-by-comment']);
  expect(fixAll(choices)).toBe(choices);
});

test('a file that did not decode is reported on its line and never fixed', () => {
  const bytes = Buffer.from(skill('Name: memo\ndescription: Résumé helper'), 'latin1');
  expect(parseSkillFile(bytes, context).findings).toContainEqual(
    expect.objectContaining({ code: 'not-utf8', line: 3 }),
  );
  expect(applyFixes(decodeText(bytes), context).fixed).toEqual([]);
  expect(parseSkillFile(encodeText(described(': Find \ufffd marks')), context).findings).toEqual(
    [],
  );
});

test('any combination of untidiness gives the same skill, before and after fixing', async () => {
  const habits = fc.record({
    above: fc.constantFrom('', '\n', ' \n\n', '\u200b\n'),
    opening: fc.constantFrom('---', '--- ', '—', '----'),
    closing: fc.constantFrom('---\n', '---\t\n', '–––\n', ''),
    key: fc.constantFrom('description', 'Description'),
    colon: fc.constantFrom(': ', ':', '：', ':\u00a0', ' : ', '：\u3000'),
    value: fc.constantFrom(
      'Write memos',
      'Use when: asked',
      '[Beta] memos',
      '`memo` it',
      'Say "hi": now',
    ),
    curly: fc.boolean(),
    wrap: fc.constantFrom(' ', '\n  ', '\n\t'),
    repeat: fc.constantFrom('', 'description: Old: one\n'),
    indent: fc.constantFrom('  ', '\t', '\u00a0\u00a0', '\u3000'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    encoding: fc.constantFrom(...TEXT_ENCODINGS),
    fileName: fc.constantFrom('SKILL.md', 'skill.md'),
  });
  const property = fc.property(habits, (habit) => {
    const { above, opening, closing, key, colon, value, curly, wrap, repeat, indent } = habit;
    const typed = (curly && !value.includes('"') ? `“${value}”` : value).replace(' ', wrap);
    const text = `${above}${opening}\nname${colon}memo\n${repeat}${key}${colon}${typed}\nmetadata:\n${indent}team${colon}sales\n${closing}${BODY}`;
    const bytes = encodeText(text.replaceAll('\n', habit.lineEnd), habit.encoding);
    const expected = { name: 'memo', description: value, metadata: { team: 'sales' } };
    expect(parseSkillFile(bytes, context).fields).toMatchObject(expected);

    const fixed = applyFixes(decodeText(bytes), { ...context, fileName: habit.fileName });
    expect(fixed).toMatchObject({ encoding: 'utf-8', fileName: 'SKILL.md' });
    expect(codesOf(fixed.text)).toEqual([]);
    expect(readStrictly(fixed.text.replaceAll('\r', ''))).toEqual({ ...expected, body: BODY });
  });
  await fc.assert(property, { numRuns: 400 });
});

test('any text gives fields or an error, with ranges inside it, and fixing never breaks it', async () => {
  const piece = fc.constantFrom(
    '---\n',
    'name: memo\n',
    'description: ',
    'metadata:\n',
    'a',
    'b: ',
    '\n',
    '\r',
    ' ',
    '  ',
    '\t',
    '- ',
    '"',
    "'",
    '“',
    '”',
    '[',
    ']',
    '{',
    '}',
    '#',
    '*a',
    '&a ',
    '|',
    '>',
    ':',
    '? ',
    '\\',
    '😀',
    '\u00a0',
  );
  const property = fc.property(
    fc.constantFrom('', '---\n', `---\n${FIELDS}\n`),
    fc.array(piece, { maxLength: 20, size: 'max' }),
    fc.constantFrom('', '\n---\n'),
    (start, pieces, end) => {
      const text = start + pieces.join('') + end;
      const { fields, findings } = parseSkill(text, context);
      expect(fields === null).toBe(findings.some(({ severity }) => severity === 'error'));
      for (const range of findings.flatMap((found) => [
        found.range!,
        ...(found.fix?.edits ?? []),
      ])) {
        expect(range.start >= 0 && range.start <= range.end && range.end <= text.length).toBe(true);
      }
      if (fields) expect(parseSkill(fixAll(text), context).fields).not.toBeNull();
    },
  );
  await fc.assert(property, { numRuns: 1500 });
});
