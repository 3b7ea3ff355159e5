import { delimiter, isAbsolute, join } from 'node:path';
import { pluginRootOf } from './plugin-root.ts';

/** What programs need in order to start. Windows spells these in any case. */
const INHERITED =
  /^(HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|(PYENV_(ROOT|VERSION))|VIRTUAL_ENV|CONDA_PREFIX|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE|PATHEXT|SYSTEM(ROOT|DRIVE)|WINDIR|COMSPEC|USER(NAME|PROFILE)|(LOCAL)?APPDATA|PROGRAM(DATA|FILES|FILES\(X86\)))$/i;

export type Variables = Record<string, string>;

/** A relative entry would let a skill's own files stand in for the system's programs. */
export function searchPath(env: NodeJS.ProcessEnv): string[] {
  const path = Object.entries(env).find(([name]) => name.toUpperCase() === 'PATH')?.[1] ?? '';
  return path.split(delimiter).filter((folder) => isAbsolute(folder));
}

/** A short list of what to keep, so that no key gets through by being unknown to us. */
export function baseEnvironment(env: NodeJS.ProcessEnv): Variables {
  const kept = Object.entries(env).flatMap(([name, value]) =>
    value !== undefined && INHERITED.test(name) ? [[name, value] as const] : [],
  );
  return {
    ...Object.fromEntries(kept),
    PATH: searchPath(env).join(delimiter),
    PYTHONDONTWRITEBYTECODE: '1',
    PYTHONUNBUFFERED: '1',
    PYTHONUTF8: '1',
  };
}

/** Where a script is and where it works, also under the names that Claude Code gives them. */
export function placeVariables(root: string, workspace: string | undefined): Variables {
  return {
    CLAUDE_SKILL_DIR: root,
    CLAUDE_PLUGIN_ROOT: pluginRootOf(root) ?? root,
    ...(workspace && {
      WORKSPACE: workspace,
      CLAUDE_PROJECT_DIR: workspace,
      CLAUDE_PLUGIN_DATA: workspace,
    }),
  };
}

export function withSkillOnPythonPath(variables: Variables, root: string): Variables {
  const folders = [root, join(root, 'scripts'), variables.PYTHONPATH];
  return { ...variables, PYTHONPATH: folders.filter(Boolean).join(delimiter) };
}
