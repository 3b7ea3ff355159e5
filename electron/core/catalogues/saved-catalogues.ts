import { isAbsolute } from 'node:path';
import { userError } from '../../../shared/errors.ts';
import { readPastedAddress } from '../../../shared/import-export/pasted-address.ts';
import type { Message } from '../../../shared/messages/message.ts';
import type { Catalogue } from '../../../shared/stack/stack.ts';
import type { Foundation } from '../foundation.ts';
import { repositoryName } from '../git/index.ts';
import { holdsKey, locate } from '../import-export/index.ts';
import { KNOWN_CATALOGUES } from './known-catalogues.ts';

/** The user's own catalogues belong to the active stack, and so travel in its file. None of this fetches. */
export interface SavedCatalogues {
  list(): { own: Catalogue[]; known: (Catalogue & { about: Message })[] };
  add(address: string, name?: string): { undo: string };
  remove(address: string): { undo: string };
}

/** Most lists have the same file name, so the site or the folder around it says more. */
function nameOf(address: string): string {
  return repositoryName(
    address.replace(
      /[?#].*|([/\\](\.well-known|\.claude-plugin)\b.*|[/\\](index|marketplace)\.json)$/g,
      '',
    ),
  );
}

/** A pasted command is kept as the address in it. */
function addressOnly(typed: string): string {
  const { address, ref, subfolder } = readPastedAddress(typed);
  if (subfolder) return `${address.replace(/\.git$/, '')}/tree/${ref || 'HEAD'}/${subfolder}`;
  return ref ? `${address}#${ref}` : address;
}

/** The same for the usual spellings of one address. */
const spelling = (address: string): string => address.replace(/(\.git)?\/*(?=#|$)/, '');

export function createSavedCatalogues({
  stacks,
  stackChanges,
  homeFolder,
}: Foundation): SavedCatalogues {
  const own = (): Catalogue[] => stacks.active().catalogues ?? [];
  const ownAt = (address: string): Catalogue | undefined =>
    own().find((other) => spelling(other.address) === spelling(address));
  const save = (catalogues: Catalogue[]): { undo: string } => ({
    undo: stackChanges.update(stacks.active().id, { catalogues }).undo,
  });

  return {
    list: () => ({
      own: own(),
      known: KNOWN_CATALOGUES.filter(({ address }) => !ownAt(address)),
    }),
    add(typed, name) {
      const found = locate(typed, homeFolder).candidates[0]?.address ?? '';
      // A path must not depend on where the app started.
      const address = isAbsolute(found) ? found : addressOnly(typed);
      if (holdsKey(address)) throw userError('bad-address.catalogue-key');
      const twin = ownAt(address);
      if (twin) throw userError('catalogue-exists', { name: twin.name });
      return save([...own(), { name: name?.trim() || nameOf(found), address }]);
    },
    remove: (address) => save(own().filter((other) => other.address !== address)),
  };
}
