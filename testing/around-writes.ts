import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import Database from 'better-sqlite3';

type Write = (this: unknown, ...args: unknown[]) => unknown;

/**
 * Calls `visit` before and after each write that this process makes to a file or a database, with
 * the write's name and arguments. Those are the moments at which a kill leaves something different.
 * Returns the function that stops it.
 */
export function aroundWrites(visit: (write: string, args: unknown[]) => void) {
  const sample = new Database(':memory:');
  const statements = Object.getPrototypeOf(sample.prepare('SELECT 1'));
  sample.close();
  const owners: [Record<string, Write>, string[]][] = [
    [Object(fs), ['writeFileSync', 'renameSync', 'rmSync', 'symlinkSync']],
    [Object(fs.promises), ['rm', 'cp', 'copyFile', 'symlink']],
    [statements, ['run']],
  ];
  let isVisiting = false;
  // Node's own `cp` keeps the `copyFile` that it found when it was first used, which may be ours.
  let isStopped = false;

  function visitOnce(name: string, args: unknown[]) {
    if (isVisiting || isStopped) return;
    isVisiting = true;
    visit(name, args);
    isVisiting = false;
  }

  const restorers = owners.flatMap(([owner, names]) =>
    names.map((name) => {
      const real = owner[name] as Write;
      owner[name] = function (...args) {
        visitOnce(name, args);
        const result = real.apply(this, args);
        if (result instanceof Promise) return result.finally(() => visitOnce(name, args));
        visitOnce(name, args);
        return result;
      };
      return () => (owner[name] = real);
    }),
  );
  syncBuiltinESMExports();
  return () => {
    isStopped = true;
    for (const restore of restorers) restore();
    syncBuiltinESMExports();
  };
}
