import { errorCode, textProperty } from './error-code.ts';
import {
  codeOf,
  isMessageId,
  message,
  sentences,
  verbatim,
  type Message,
  type MessageId,
  type ValuesArgument,
  type ValuesOf,
} from './messages/message.ts';
import { say } from './messages/say.ts';

export { errorCode };

/** What went wrong, and what to do about it. */
export interface Failure {
  /** Stable and kebab-case, for programs. */
  code: string;
  message: Message;
  nextStep?: Message | undefined;
}

/**
 * A request that failed for a reason that the user can understand and act on.
 * `message` and `nextStep` are English, for programs and logs. Screens word `failure` themselves.
 */
export class SkillstackError extends Error {
  override name = 'SkillstackError';
  readonly code: string;
  readonly nextStep: string | undefined;
  readonly failure: Failure;

  constructor(
    code: string,
    said: Message,
    { nextStep, cause }: { nextStep?: Message | undefined; cause?: unknown } = {},
  ) {
    super(say(said), { cause });
    this.code = code;
    this.nextStep = nextStep && say(nextStep);
    this.failure = { code, message: said, nextStep };
  }
}

type FailureValues<Id extends MessageId> = ValuesOf<Id> &
  (`${Id}.next` extends infer Next extends MessageId ? ValuesOf<Next> : unknown);

function failureFrom(said: Message): Failure {
  const next = `${said.$message}.next`;
  return {
    code: codeOf(said),
    message: said,
    nextStep: isMessageId(next) ? { ...said, $message: next } : undefined,
  };
}

/** The code is the id up to its first dot. The next step is the message `ID.next`, if there is one. */
export function failure<Id extends MessageId>(
  id: Id,
  ...[values]: ValuesArgument<FailureValues<Id>>
): Failure {
  return failureFrom({ $message: id, values: values as Message['values'] });
}

/** `failure`, to throw. */
export function userError<Id extends MessageId>(
  id: Id,
  ...[values, cause]: [...ValuesArgument<FailureValues<Id>>, cause?: unknown]
): SkillstackError {
  const found = failureFrom({ $message: id, values: values as Message['values'] });
  return new SkillstackError(found.code, found.message, { nextStep: found.nextStep, cause });
}

const SYSTEM_CAUSES: Record<string, MessageId> = {
  ENOENT: 'system.missing',
  ENOTDIR: 'system.not-a-folder',
  EISDIR: 'system.not-a-file',
  EEXIST: 'system.taken',
  ELOOP: 'system.link-loop',
  EBUSY: 'system.busy',
  EROFS: 'system.read-only',
  EACCES: 'system.no-permission',
  EPERM: 'system.no-permission',
  ENOSPC: 'system.no-space',
  EDQUOT: 'system.no-space',
  SQLITE_FULL: 'system.no-space',
};

/** The cause and next step of anything thrown. Screens and commands all show errors through this. */
export function explainError(error: unknown): Failure {
  if (error instanceof SkillstackError) return error.failure;
  const code = errorCode(error) ?? 'unexpected';
  const known = SYSTEM_CAUSES[code];
  if (!known)
    return { code, message: verbatim(error instanceof Error ? error.message : String(error)) };
  const path = textProperty(error, 'path') ?? message('the-file');
  return { ...failureFrom({ $message: known, values: { path } }), code };
}

/** The cause and the next step as one message. */
export function failureMessage({ message: cause, nextStep }: Failure): Message {
  return sentences(cause, nextStep);
}

export function errorMessage(error: unknown): Message {
  return failureMessage(explainError(error));
}

/** In English, for a terminal, a log or a model. */
export function errorText(error: unknown): string {
  return say(errorMessage(error));
}
