import { mkdirSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Reader, TextWriter, ZipReader, type FileEntry } from '@zip.js/zip.js';
import { errorCode, errorMessage, userError } from '../../../shared/errors.ts';
import { message } from '../../../shared/messages/message.ts';
import { attempt } from '../backends/index.ts';
import type { Job } from '../operations/index.ts';
import { isMadeByTools } from '../skill-files/index.ts';
import { createPacer } from '../storage/index.ts';
import {
  createSizeLimit,
  entryPath,
  isFileEntry,
  linkDestination,
  refuseCollisions,
} from './archive-entries.ts';

/** The longest path that a system resolves, and the most links in a row that it follows. */
const LINK_BYTES = 4096;
const LINK_HOPS = 40;

/** Reads only the parts that are asked for, so that a huge file is refused without being loaded. */
class FileReader extends Reader<FileHandle> {
  readonly #file: FileHandle;

  constructor(file: FileHandle, size: number) {
    super(file);
    this.#file = file;
    this.size = size;
  }

  override async readUint8Array(index: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - index)));
    const { bytesRead } = await this.#file.read(bytes, 0, bytes.length, index);
    return bytes.subarray(0, bytesRead);
  }
}

interface ArchiveContents {
  files: Map<string, FileEntry>;
  folders: string[];
  /** Links that lead to nothing in the archive. */
  outsideLinks: string[];
}

/** Checks every entry before anything is written. A link becomes a copy of what it leads to. */
async function planUnpacking(
  archive: ZipReader<FileHandle>,
  { signal }: Job,
): Promise<ArchiveContents> {
  const allow = createSizeLimit('archive');
  const pace = createPacer();
  const entries: [path: string, entry: FileEntry][] = [];
  const folders: string[] = [];
  for await (const entry of archive.getEntriesGenerator()) {
    allow(entry.uncompressedSize);
    const path = entryPath(entry.filename);
    if (entry.encrypted) throw userError('archive-encrypted');
    if (!isFileEntry(entry)) folders.push(path);
    else if (path !== '') entries.push([path, entry]);
    signal.throwIfAborted();
    await pace();
  }
  refuseCollisions(entries.map(([path]) => path));

  const links = new Map<string, string>();
  for (const [path, entry] of entries.filter(([, { symlink }]) => symlink)) {
    if (entry.uncompressedSize > LINK_BYTES)
      throw userError('archive-damaged.link', { path: JSON.stringify(path) });
    links.set(path, linkDestination(path, await entry.getData(new TextWriter())));
  }
  const plain = entries.filter(([, { symlink }]) => !symlink);
  const plan: ArchiveContents = { files: new Map(plain), folders, outsideLinks: [] };
  for (const link of links.keys()) {
    let destination = link;
    for (let hop = 0; hop < LINK_HOPS; hop++) destination = links.get(destination) ?? destination;
    const folder = `${destination}/`;
    const behind = link.startsWith(folder)
      ? []
      : plain.filter(([path]) => path === destination || path.startsWith(folder));
    if (behind.length === 0) plan.outsideLinks.push(link);
    for (const [path, entry] of behind) {
      allow(entry.uncompressedSize);
      plan.files.set(link + path.slice(destination.length), entry);
    }
    await pace();
  }
  return plan;
}

/** The library stops as soon as an entry gives more bytes than it declared. */
async function writeEntry(entry: FileEntry, target: string, { signal }: Job): Promise<void> {
  signal.throwIfAborted();
  mkdirSync(dirname(target), { recursive: true });
  const file = await open(target, 'wx', entry.executable ? 0o755 : 0o644);
  try {
    if (entry.compressedSize === 0 && entry.uncompressedSize === 0) return;
    await entry.getData(
      new WritableStream<Uint8Array>({ write: (chunk) => file.appendFile(chunk) }),
      { signal },
    );
  } finally {
    await file.close();
  }
}

function explain(error: unknown, { signal }: Job): unknown {
  const code = errorCode(error);
  if (code === 'EEXIST') return userError('archive-ambiguous.capitals');
  if (signal?.aborted || (code !== undefined && !/^(Z_|ERR_)/.test(code))) return error;
  return userError('archive-damaged', { cause: errorMessage(error) });
}

/** Unpacks into an empty folder, which the caller removes. Gives the links that were left out. */
export async function unpackArchive(path: string, into: string, job: Job): Promise<string[]> {
  const file = await open(path);
  try {
    const reader = new FileReader(file, (await file.stat()).size);
    const archive = new ZipReader(reader, {
      useWebWorkers: false,
      checkCrc32: true,
      filenameValidation: 'tolerant',
    });
    const { files, folders, outsideLinks } = await planUnpacking(archive, job);
    let done = 0;
    for (const [name, entry] of files) {
      job.report(message('job.unpacking', { number: ++done, total: files.size }), done, files.size);
      if (!name.split('/').some(isMadeByTools)) await writeEntry(entry, join(into, name), job);
    }
    // Only the empty ones are still missing. A name that a file has taken stays the file's.
    for (const name of folders)
      if (!name.split('/').some(isMadeByTools))
        attempt(() => mkdirSync(join(into, name), { recursive: true }));
    return outsideLinks;
  } catch (error) {
    throw explain(error, job);
  } finally {
    await file.close();
  }
}
