import { useAppInfo } from '../client/use-app-info.ts';
import { shortenPaths } from './short-paths.ts';

export function useShortPaths(): (text: string) => string {
  const home = useAppInfo()?.homeFolder;
  return (text) => shortenPaths(text, home);
}
