/** Jobs quicker than this end before anyone could read about them. */
const REPORT_EVERY_MS = 200;

export interface JobProgress {
  label: string;
  done: number;
  total: number;
}

export interface Progress {
  job(label: string): { report: (done: number, total: number) => void; end: () => void };
  running(): JobProgress[];
}

/** The library's long jobs, for a progress bar. */
export function createProgress(onChange: () => void): Progress {
  const running = new Map<object, JobProgress>();
  return {
    running: () => [...running.values()],
    job(label) {
      const key = {};
      let nextReport: number | undefined;
      return {
        report(done, total) {
          nextReport ??= performance.now() + REPORT_EVERY_MS;
          if (performance.now() < nextReport) return;
          nextReport = performance.now() + REPORT_EVERY_MS;
          running.set(key, { label, done, total });
          onChange();
        },
        end() {
          nextReport = undefined;
          if (running.delete(key)) onChange();
        },
      };
    },
  };
}
