import type { Backend } from './backend.ts';

/** An error shaped like Node's own, so that all backends fail alike. */
export function fileError(code: 'ENOENT' | 'ENOTDIR' | 'EISDIR' | 'EXDEV', path: string): Error {
  return Object.assign(new Error(`${code}: ${path}`), { code, path });
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/** The result for one path of a batch: what `job` returns, or what it throws. */
export function attempt<Result>(job: () => Result): Result | Error {
  try {
    return job();
  } catch (error) {
    return asError(error);
  }
}

/** Reads one file, and throws its error. */
export async function readOne(backend: Backend, path: string): Promise<Uint8Array> {
  const [result = fileError('ENOENT', backend.locate(path))] = await backend.read([path]);
  if (result instanceof Error) throw result;
  return result;
}
