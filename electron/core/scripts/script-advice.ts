import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { message, type Message } from '../../../shared/messages/message.ts';
import type { SandboxState, ScriptResult } from '../../../shared/scripts/script-result.ts';

const PYTHON = ['Python', 'https://www.python.org/downloads/'] as const;
const NODE = ['Node.js', 'https://nodejs.org/'] as const;

const DOWNLOADS = new Map<string, readonly [product: string, address: string]>([
  ['python', PYTHON],
  ['python3', PYTHON],
  ['py', PYTHON],
  ['pip', PYTHON],
  ['pip3', PYTHON],
  ['node', NODE],
  ['npm', NODE],
  ['npx', NODE],
  ['uv', ['uv', 'https://docs.astral.sh/uv/']],
  ['git', ['Git', 'https://git-scm.com/downloads']],
  ['ruby', ['Ruby', 'https://www.ruby-lang.org/']],
]);

/** As bash, env, a first line that names a missing program, PowerShell and Windows' stand-in put it. */
const NOT_INSTALLED = [
  /([\w.+-]{1,60}): command not found/,
  /\benv: ['‘]?([\w.+-]{1,60})['’]?: No such file/,
  /([\w.+-]{1,60}): bad interpreter/,
  /The term '([\w.+-]{1,60})' is not recognized/,
  /(Python) was not found/,
];

const NO_NETWORK =
  /Network is unreachable|name resolution|Could not resolve host|nodename nor servname|Name or service not known|EAI_AGAIN|ENOTFOUND/;

function missingProgram(program: string, python: string | undefined): Message {
  const download = DOWNLOADS.get(program.toLowerCase());
  if (download === PYTHON && python && program.startsWith('py')) {
    return message('script-advice.python-name', { python, program });
  }
  return download
    ? message('script-advice.download', { product: download[0], address: download[1] })
    : message('script-advice.install', { program });
}

interface Circumstances {
  sandbox?: SandboxState;
  /** What Python is called here, if it is installed. */
  python?: string | undefined;
  /** The home folder, and the folders within it that the script could read. */
  home?: { folder: string; readable: string[] };
}

/** Apple's python3 and git say this in the sandbox whatever they are asked, and then work. */
const HARMLESS = /xcrun_db|confstr\(\) failed|DARWIN_USER_(TEMP|CACHE)_DIR/;

/** A path whose folder is missing outside the sandbox too is simply wrong. */
function wantedHiddenFile(
  line: string,
  { folder, readable }: NonNullable<Circumstances['home']>,
): boolean {
  if (!/No such file|ENOENT/.test(line) || !line.includes(folder)) return false;
  const [path = ''] = line.slice(line.indexOf(folder)).split(/['"’]|: /);
  return !readable.some((open) => line.includes(open)) && existsSync(dirname(path));
}

/** Words that someone who is not a developer can act on, for the failures that we recognise. */
export function adviceFor(
  { exitCode, stderr }: ScriptResult,
  { sandbox, python, home }: Circumstances = {},
): Message | undefined {
  if (exitCode === 0) return undefined;
  const program = NOT_INSTALLED.map((pattern) => pattern.exec(stderr)?.[1]).find(Boolean);
  if (program) return missingProgram(program, python);

  if (/\$'[^'\n]*\\r'|\\r['’]: No such file/.test(stderr)) {
    return message('script-advice.line-ends');
  }
  const module = /No module named '(\w+)/.exec(stderr)?.[1];
  if (module) {
    return message('script-advice.python-module', { module });
  }
  if (!sandbox?.sandboxed) return undefined;
  if (!sandbox.network && NO_NETWORK.test(stderr)) {
    return message('script-advice.network');
  }
  const wasConfined = stderr
    .split('\n')
    .filter((line) => !HARMLESS.test(line))
    .some(
      (line) =>
        /Read-only file system|Operation not permitted/.test(line) ||
        (home && wantedHiddenFile(line, home)),
    );
  return wasConfined ? message('script-advice.confined') : undefined;
}
