import { runInNewContext } from 'node:vm';
import { errorCode, userError } from '../../../../shared/errors.ts';

const DEADLINE_MS = 1000;

/** Only a script's deadline can stop a pattern that backtracks without end. */
export function matchPattern(pattern: string, text: string): boolean {
  try {
    return (
      runInNewContext(
        'expression.test(text)',
        { expression: new RegExp(pattern, 'mu'), text },
        { timeout: DEADLINE_MS },
      ) === true
    );
  } catch (error) {
    if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw userError('pattern-too-slow', { pattern });
  }
}
