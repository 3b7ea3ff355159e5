import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import {
  readEditableFields,
  setBody,
  setField,
  setManualOnly,
  setMetadata,
  setTools,
} from './set-field.ts';

const BODY = '\n# Memo\n\nname: not this one\n';
const skill = (frontmatter: string) => `---\n${frontmatter}\n---\n${BODY}`;
const strictly = (text: string) => parse(/^---\r?\n([^]*?\n)---\r?\n/.exec(text)![1]!);

const source = fc
  .tuple(
    fc.constantFrom('name: memo', 'name: "memo"  # keep: name', "name:   'memo'"),
    fc.constantFrom(
      'description: Old',
      'description: >- # keep: fold\n  Old\n  text',
      'description: |\n  Old\n',
      'description:\n  Old\n  text',
      "description: 'Old'",
      'description:',
      'description: # keep: empty',
      '',
    ),
    fc.constantFrom(
      'allowed-tools: Read Grep',
      'allowed-tools: Read, Grep',
      'allowed-tools: [Read]',
      'allowed-tools:\n  - Read\n  # keep: list\n  - Grep',
      'allowed-tools:\n- Read',
      '',
    ),
    fc.constantFrom(
      'metadata:\n    team: sales\n    # keep: inner\n    v: "1.10"',
      'metadata: {team: sales, v: "1"}',
      'metadata: {}',
      'metadata:',
      '',
    ),
    fc.constantFrom('x-own:   [1,  2] # keep: unknown', '# keep: line', ''),
  )
  .chain((parts) => fc.shuffledSubarray(parts, { minLength: parts.length }))
  .chain((parts) =>
    fc
      .constantFrom('\n', '\r\n')
      .map((lineEnd) => skill(parts.join('\n')).replaceAll('\n', lineEnd)),
  );
const typed = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.string({ unit: fc.constantFrom(...Array.from('a :#"\'\\\n\r-[{,&*!|\t\u0085\u2028“”')) }),
  fc.constantFrom('true', 'null', '007', '2024-01-01', '---', '__proto__'),
);

function expectRestUntouched(before: string, after: string, key: string, value: unknown) {
  const lineEnd = before.includes('\r\n') ? '\r\n' : '\n';
  expect(strictly(after)).toEqual({ ...strictly(before), [key]: value });
  const otherKeys = (text: string) => Object.keys(strictly(text)).filter((other) => other !== key);
  expect(otherKeys(after)).toEqual(otherKeys(before));
  expect(after.match(/# keep: \w+|^x-own.*/gm)).toEqual(before.match(/# keep: \w+|^x-own.*/gm));
  expect(after.endsWith(`---\n${BODY}`.replaceAll('\n', lineEnd))).toBe(true);
  expect(after.replaceAll(lineEnd, '')).not.toMatch(/[\r\n]/);
}

test('setting every field to what it is changes no byte', async () => {
  await fc.assert(
    fc.property(source, (text) => {
      const fields = readEditableFields(text)!;
      for (const key of ['name', 'description', 'license', 'compatibility'] as const)
        expect(setField(text, key, fields[key])).toBe(text);
      for (const [label, value] of Object.entries(fields.metadata))
        expect(setMetadata(text, label, value)).toBe(text);
      expect(setManualOnly(setTools(text, fields.allowedTools), fields.manualOnly)).toBe(text);
    }),
  );
});

test('any text can be set, and comments, order, unknown keys and line ends survive', async () => {
  const property = fc.property(
    source,
    fc.constantFrom('name', 'description', 'license'),
    typed,
    (text, key, value) => {
      fc.pre(value.trim() !== '');
      expectRestUntouched(text, setField(text, key, value), key, value.trim());
    },
  );
  await fc.assert(property, { numRuns: 300 });
});

test('any label can be set and removed', async () => {
  const property = fc.property(
    source,
    fc.oneof(fc.constant('team'), typed),
    typed,
    (text, label, value) => {
      const after = setMetadata(text, label, value);
      expectRestUntouched(text, after, 'metadata', { ...strictly(text).metadata, [label]: value });
      const { [label]: _removed, ...others } = readEditableFields(text)!.metadata;
      expect(readEditableFields(setMetadata(after, label, null))!.metadata).toEqual(others);
    },
  );
  await fc.assert(property, { numRuns: 300 });
});

test('any tools can be set', async () => {
  const tools = fc.uniqueArray(
    fc.constantFrom('Read', 'Grep', 'Bash(git add:*)', 'Two words', 'a: b', '*'),
    { minLength: 1 },
  );
  await fc.assert(
    fc.property(source, tools, (text, wanted) => {
      const after = setTools(text, wanted);
      expect(readEditableFields(after)!.allowedTools).toEqual(wanted);
      expectRestUntouched(text, after, 'allowed-tools', expect.anything());
    }),
  );
});

test('the way a value was written is kept', () => {
  expect(setField(skill("name: 'a' # why"), 'name', "it's")).toBe(skill("name: 'it''s' # why"));
  expect(setTools(skill('allowed_tools: Read, Grep'), ['Read', 'Glob'])).toBe(
    skill('allowed_tools: Read, Glob'),
  );
  expect(setField(skill('name: a\nlicense: MIT\nx: 1'), 'license', '')).toBe(
    skill('name: a\nx: 1'),
  );
  expect(setField(skill('{"name": "a"}'), 'description', 'b, c')).toBe(
    skill('{"name": "a", "description": "b, c"}'),
  );
});

test('missing and untidy frontmatter can be edited', () => {
  expect(setField('# Memo\n', 'name', 'memo')).toBe('---\nname: memo\n---\n\n# Memo\n');
  expect(setField(skill('Name: a\ndescription: Use when: x'), 'description', 'New')).toBe(
    skill('Name: a\ndescription: New'),
  );
});

test('instructions can be added to a file that ends with its dashes', () => {
  expect(setBody('---\r\nname: a\r\n---', 'New')).toBe('---\r\nname: a\r\n---\r\nNew');
});

test('a change that would alter another key through an alias is refused', () => {
  const text = skill('name: a\ndescription: &text Old\nsummary: *text');
  expect(() => setField(text, 'description', 'New')).toThrow(/without altering something else/);
});
