/**
 * Runs `job` one at a time. Calls made while it runs share the next run, so each caller's promise
 * is settled by a run that started after its call.
 */
export function serialJob<Result>(job: () => Promise<Result>): () => Promise<Result> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<Result> | undefined;
  return () => {
    next ??= running.then(() => {
      next = undefined;
      return job();
    });
    running = Promise.allSettled([next]);
    return next;
  };
}
