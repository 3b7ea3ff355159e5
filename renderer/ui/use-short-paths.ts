import { useAppInfo } from '../client/use-app-info.ts';

/** Writes the home folder as `~` wherever a text holds a path under it. */
export function useShortPaths(): (text: string) => string {
  const home = useAppInfo()?.homeFolder;
  return (text) =>
    home && home.length > 1
      ? text.replaceAll(`${home}/`, '~/').replaceAll(`${home}\\`, '~\\')
      : text;
}
