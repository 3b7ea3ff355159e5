import { createFoundation, type Foundation } from '../electron/core/foundation.ts';
import { showProgress } from './output.ts';

/** Runs a command, showing the library's progress meanwhile, and closes what it opened. */
export async function runAndClose<Opened extends Foundation>(
  opened: Opened,
  job: (opened: Opened) => Promise<void>,
): Promise<void> {
  opened.topics.subscribe((topic) => {
    if (topic !== 'progress') return;
    const [running] = opened.library.jobs();
    showProgress(running ? `${running.label}: ${running.done} of ${running.total}` : '');
  });
  try {
    await job(opened);
  } finally {
    await opened.close();
  }
}

/** For a command that only reads skills: it loads no feature. */
export function withFoundation(job: (foundation: Foundation) => Promise<void>): Promise<void> {
  return runAndClose(createFoundation(), job);
}
