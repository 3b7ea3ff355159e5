import { isBuiltin } from 'node:module';
import type { Plugin } from 'vite';

const IMPORT = /^import (?:(?:\* as )?([\w$]+))?(?:, )?(\{[^}]*\})? from "([^"]+)";$/gm;

/**
 * Importing one of Node's modules runs all its lazy getters, which load streams, Web Crypto and
 * more: a fifth of the time of `list`. Taking the module as `require` would leaves them alone.
 * The command parser imports `child_process` and never uses it, so that waits until its first use.
 */
export function requireBuiltins(): Plugin {
  return {
    name: 'require-builtins',
    renderChunk: (code) =>
      code.replace(
        IMPORT,
        (line, whole: string | undefined, named: string | undefined, id: string) => {
          if (!isBuiltin(id)) return line;
          if (whole && !named && id === 'node:child_process')
            return `var ${whole} = new Proxy({}, { get: (_, key) => globalThis.process.getBuiltinModule("${id}")[key] });`;
          const targets = [whole, named?.replaceAll(' as ', ': ')].filter(Boolean);
          return targets
            .map((target) => `var ${target} = globalThis.process.getBuiltinModule("${id}");`)
            .join(' ');
        },
      ),
  };
}
