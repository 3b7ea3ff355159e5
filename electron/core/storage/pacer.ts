import { setImmediate } from 'node:timers/promises';

/** Short enough that a request arriving in the middle of a long job does not feel the wait. */
const SLICE_MS = 12;

/** Await the result at each step of a long job, to let other work in now and then. */
export function createPacer(): () => Promise<void> | undefined {
  let sliceEnd = performance.now() + SLICE_MS;
  return () => {
    if (performance.now() < sliceEnd) return undefined;
    return setImmediate().then(() => {
      sliceEnd = performance.now() + SLICE_MS;
    });
  };
}
