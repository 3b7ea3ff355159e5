import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The `.skill` files among a start's arguments. A Linux file manager may give them as URLs. */
export function skillFilesIn(args: readonly string[], workingFolder: string): string[] {
  return args
    .filter((argument) => /^[^-].*\.skill$/is.test(argument))
    .map((file) =>
      file.startsWith('file://') ? fileURLToPath(file) : resolve(workingFolder, file),
    );
}
