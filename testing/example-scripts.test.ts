import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { problemsOf } from '../electron/core/library/stack-view.ts';
import { temporaryFolder } from './temporary-folder.ts';
import { testCore } from './test-core.ts';

// These are not beside their subject, since everything under skills/ is copied to the user.
function run(script: string, workspace: string, ...args: string[]) {
  const python = process.platform === 'win32' ? 'python' : 'python3';
  const { stdout, stderr, status } = spawnSync(python, [resolve('skills/base', script), ...args], {
    encoding: 'utf8',
    env: { ...process.env, WORKSPACE: workspace, PYTHONDONTWRITEBYTECODE: '1' },
  });
  return status === 0 ? JSON.parse(stdout) : { status, stderr };
}

test('the examples raise no problem', async () => {
  const view = await testCore().core.library.view();
  expect(view.resolutions).toHaveLength(5);
  expect(problemsOf(view)).toEqual([]);
});

describe('csv-analysis', () => {
  const analyse = (content: string | Uint8Array, ...args: string[]) =>
    run('csv-analysis/scripts/analyse.py', temporaryFolder({ 'a.csv': content }), 'a.csv', ...args);
  const clean = 'Day,Town,Paid\n2027-01-19,Köln,1250.5\n2027-02-01,Bonn,-0.25\n2027-02-03,Köln,\n';
  const german =
    'Umsatz;;\r\n\r\nDay;Town;Paid\r\n19.01.2027;Köln;1.250,50\r\n;;\r\n01.02.2027; Bonn;−0,25\r\n3.2.2027;Köln;n/a\r\nTotal;;1.250,25\r\n';

  test.each([
    ['clean', clean],
    ['with a title, semicolons, decimal commas and a total', `\uFEFF${german}`],
    ['as UTF-16 with tabs', Buffer.from(`\uFEFF${clean.replaceAll(',', '\t')}`, 'utf16le')],
    ['with a separator line', `sep=|\n${clean.replaceAll(',', '|')}`],
    ['pasted from a chat', `\`\`\`csv\n${clean.normalize('NFD')}\`\`\`\n`],
    ['as an accountant writes', clean.replace('1250.5', '"1,250.50"').replace('-0.25', '(0.25)')],
  ])('reads a table %s', (_form, content) => {
    expect(analyse(content, '--group-by', 'town')).toMatchObject({
      rows: 3,
      columns: [
        { name: 'Day', type: 'date', first: '2027-01-19', last: '2027-02-03' },
        { name: 'Town', type: 'text', distinct: 2 },
        { name: 'Paid', type: 'number', sum: 1250.25, mean: 625.125, missing: 1 },
      ],
      groups: [
        { group: 'Köln', rows: 2, sums: { Paid: 1250.5 } },
        { group: 'Bonn', rows: 1, sums: { Paid: -0.25 } },
      ],
    });
  });

  test('asks where a value has two readings, and takes the answer', () => {
    const content = 'Day;Paid\n01/02/2027;5\n03/04/2027;1.234\n';
    expect(analyse(content).notes).toEqual([
      expect.stringMatching(/line 2: "01\/02\/2027".*--dates day-first/),
      expect.stringMatching(/line 3: "1.234".*--decimal comma/),
    ]);
    expect(analyse(content, '--decimal', 'comma', '--dates', 'day-first').columns).toMatchObject([
      { first: '2027-02-01' },
      { sum: 1239 },
    ]);
  });

  test('names what it did not count or could not read', () => {
    expect(analyse('Town,Paid\nBonn,1\nBONN,2\nUlm,#REF!\n').notes).toEqual([
      expect.stringContaining('both "Bonn" and "BONN"'),
      expect.stringContaining('line 4: "#REF!" is not a number'),
    ]);
    expect(analyse('A,B\n1,2\n3,4\n5,6,7\n').stderr).toContain('Line 4 has more cells');
    expect(analyse(Buffer.from(clean, 'latin1')).stderr).toContain('--encoding cp1252');
  });
});

describe('code-review', () => {
  const scan = (workspace: string, path: string) =>
    run('code-review/scripts/scan.py', workspace, path);

  test('ranks what it finds in a folder, without repeating a secret', () => {
    const report = scan(
      temporaryFolder({
        'src/a.py': '\uFEFFdef add(items=[]):\r\n    pass\r\npassword = "made-up-secret"\r\n',
        'src/node_modules/b.js': 'eval(text)',
      }),
      'src',
    );
    expect(report.findings).toMatchObject([
      { severity: 'high', file: 'src/a.py', line: 3 },
      { severity: 'medium', file: 'src/a.py', line: 1 },
    ]);
    expect(JSON.stringify(report)).not.toContain('made-up-secret');
  });

  test('checks only the added lines of a diff, as PowerShell saves one', () => {
    const diff = '--- a/x.js\n+++ b/x.js\n@@ -9,2 +9,2 @@\n debugger;\n-eval(a)\n+it.only("b")\n';
    const saved = Buffer.from(`\uFEFF${diff.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(scan(temporaryFolder({ 'c.diff': saved }), 'c.diff').findings).toEqual([
      { severity: 'medium', file: 'x.js', line: 10, message: 'Only this test will run' },
    ]);
  });
});

test('folder tidying plans first, overwrites nothing and can be undone', () => {
  const folder = temporaryFolder({
    'a.txt': 'x',
    'b.PDF': 'x',
    'c.tmp': '',
    '文档/a.txt': 'older',
  });
  const tidy = (...args: string[]) => run('整理文件夹/scripts/tidy.py', folder, ...args);
  const contents = () => readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const before = contents();

  expect(tidy()).toEqual({
    applied: false,
    moves: { 'a.txt': '文档/a (2).txt', 'b.PDF': '文档/b.PDF' },
    duplicates: [['a.txt', 'b.PDF']],
    temporary: ['c.tmp'],
  });
  expect(contents()).toEqual(before);

  tidy('--apply');
  expect(readFileSync(join(folder, '文档/a.txt'), 'utf8')).toBe('older');
  expect(readFileSync(join(folder, '文档/a (2).txt'), 'utf8')).toBe('x');

  expect(tidy('--undo').restored).toEqual(['a.txt', 'b.PDF']);
  expect(contents()).toEqual(before);
});
