/** How a long job says where it is, and learns that it was cancelled. */
export interface Job {
  signal?: AbortSignal | undefined;
  report: (progress: string) => void;
}
