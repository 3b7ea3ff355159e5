import { useEffect, useState } from 'react';
import { countTokens } from '../../shared/tokens.ts';
import { notifyError } from '../ui/notices.tsx';

const COUNT_AFTER_MS = 250;

/** Null until the first count. It waits for a pause in the typing. */
export function useTokenCount(text: string): number | null {
  const [tokens, setTokens] = useState<number | null>(null);
  useEffect(() => {
    const timer = setTimeout(
      () => void countTokens(text).then(setTokens, notifyError),
      COUNT_AFTER_MS,
    );
    return () => clearTimeout(timer);
  }, [text]);
  return tokens;
}
