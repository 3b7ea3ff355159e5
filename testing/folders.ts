import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export type Files = Record<string, string | Uint8Array>;

export function skillText(
  name: string,
  description = `Handles ${name}. Use when asked about ${name}.`,
  body = `# ${name}\n`,
) {
  return `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}`;
}

export function writeFiles(folder: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A new real folder. The caller removes it with `removeFolder`. */
export function makeFolder(files: Files = {}) {
  return writeFiles(realpathSync.native(mkdtempSync(join(tmpdir(), 'skillstack-'))), files);
}

export function removeFolder(folder: string) {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
