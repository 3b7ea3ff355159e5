/** A request that failed for a reason that the user can understand and act on. */
export class SkillstackError extends Error {
  override name = 'SkillstackError';
  /** Stable and kebab-case, for programs. */
  readonly code: string;
  readonly nextStep: string | undefined;

  constructor(code: string, message: string, options: { nextStep?: string; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.nextStep = options.nextStep;
  }
}

export interface Failure {
  code: string;
  message: string;
  nextStep?: string | undefined;
}

const NO_PERMISSION = ['You do not have permission to use', 'Check its permissions.'] as const;
const NO_SPACE = [
  'The disk is full, so nothing was written to',
  'Free some space and try again.',
] as const;

const SYSTEM_CAUSES: Record<string, readonly [cause: string, nextStep: string]> = {
  ENOENT: ['There is nothing at', 'Check that it was not moved or deleted.'],
  ENOTDIR: ['A file stands where a folder is expected in', 'Choose a folder.'],
  EISDIR: ['A folder stands where a file is expected at', 'Choose a file.'],
  EEXIST: ['Something is already at', 'Choose another name.'],
  ELOOP: ['Links lead in a circle at', 'Remove one of the links.'],
  EBUSY: ['Another program is using', 'Close that program and try again.'],
  EROFS: ['The disk is read-only at', 'Make a copy in a folder that you can write to.'],
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  ENOSPC: NO_SPACE,
  EDQUOT: NO_SPACE,
  SQLITE_FULL: NO_SPACE,
};

function textProperty(value: unknown, key: string): string | undefined {
  const property: unknown =
    typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
  return typeof property === 'string' ? property : undefined;
}

/** The `code` of anything thrown: ours, Node's or SQLite's. */
export function errorCode(error: unknown): string | undefined {
  return textProperty(error, 'code');
}

/** Puts anything thrown into plain words. Screens and commands all show errors through this. */
export function explainError(error: unknown): Failure {
  if (error instanceof SkillstackError) {
    return { code: error.code, message: error.message, nextStep: error.nextStep };
  }
  const code = errorCode(error) ?? 'unexpected';
  const known = SYSTEM_CAUSES[code];
  if (!known) return { code, message: error instanceof Error ? error.message : String(error) };
  const place = textProperty(error, 'path') ?? 'the file';
  return { code, message: `${known[0]} ${place}.`, nextStep: known[1] };
}

/** The cause and the next step as one piece of text. */
export function failureText({ message, nextStep }: Failure): string {
  return nextStep ? `${message} ${nextStep}` : message;
}

export function errorText(error: unknown): string {
  return failureText(explainError(error));
}
