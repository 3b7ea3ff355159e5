export interface Entry {
  name: string;
  /** What it is after following links. `other` is a pipe, socket or device. */
  kind: 'file' | 'folder' | 'other' | 'broken-link';
  linked?: boolean;
}

export interface FileInfo {
  kind: 'file' | 'folder' | 'other';
  size: number;
  /** A cache key: it differs after any change to the content, and may differ without one. */
  stamp: string;
  executable: boolean;
  linked?: boolean;
}

/**
 * Bytes under one root. Paths are relative to it and use `/` on every system; the root is `''`.
 * Something that is missing gives an error with the code `ENOENT`.
 */
export interface Backend {
  /** The path as people and models see it: absolute on disk, else a URL. */
  locate(path: string): string;
  list(folder: string): Promise<Entry[]>;
  /** One result for each path, so that one bad file does not fail the rest. */
  stat(paths: readonly string[]): Promise<(FileInfo | Error)[]>;
  read(paths: readonly string[]): Promise<(Uint8Array | Error)[]>;
  /** Atomic. Makes the folders on the way, writes through links and keeps the file's mode. */
  write(path: string, bytes: Uint8Array, options?: { executable?: boolean }): Promise<void>;
  /** Removes a file or a whole folder; of a link, only the link. Nothing there is no error. */
  remove(path: string): Promise<void>;
  /**
   * Moves a file, link or folder in one step. `target` is a free location as `locate` gives it, in
   * this or another backend on the same disk or database. Any other gives an error with the code `EXDEV`.
   */
  move?(path: string, target: string): Promise<void>;
  /** Only for a backend on disk: the absolute path with every link resolved. */
  realPath?(path: string): Promise<string>;
}
