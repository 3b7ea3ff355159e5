import { setImmediate } from 'node:timers/promises';

/** Short enough that a request arriving in the middle of a long job does not feel the wait. */
const SLICE_MS = 12;

/** Not `performance.now`, whose first use takes several milliseconds of a command's start. */
const now = (): number => process.uptime() * 1000;

/** Await the result at each step of a long job, to let other work in now and then. */
export function createPacer(): () => Promise<void> | undefined {
  let sliceEnd = now() + SLICE_MS;
  return () => {
    if (now() < sliceEnd) return undefined;
    return setImmediate().then(() => {
      sliceEnd = now() + SLICE_MS;
    });
  };
}
