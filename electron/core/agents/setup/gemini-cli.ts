import { dirname, join } from 'node:path';
import { turnedOff } from '../../../../shared/agents/agent-settings.ts';
import type { Root } from '../../../../shared/agents/build-view.ts';
import { message, sentences, type Message } from '../../../../shared/messages/message.ts';
import type { Places } from '../places.ts';
import { isFolder } from '../skill-folders.ts';
import { readConfigs, subfolders, textsOf, valueAt, type Setup } from './config-files.ts';

const UNTRUSTED = message('remark.not-trusted');

/** What the user answered about the project or the nearest folder above it, if anything. */
function isTrusted({ upwards }: Places, answers: unknown): boolean | undefined {
  const answer = upwards
    .map((folder) => valueAt(answers, folder))
    .find((value) => value !== undefined);
  return answer === undefined ? undefined : answer !== 'DO_NOT_TRUST';
}

export function setUpGeminiCli(places: Places, roots: Root[]): Setup {
  const { home, upwards } = places;
  const notes: Message[] = [];
  const trustFile = join(home, '.gemini/trustedFolders.json');
  const trusted = isTrusted(places, readConfigs([trustFile], notes)[0]?.data);
  const bases = [home, ...upwards.slice(0, trusted === false ? 0 : 1)];
  const configs = readConfigs(
    bases.map((base) => join(base, '.gemini/settings.json')),
    notes,
  );
  const disabledIn = new Map(
    configs.flatMap(({ path, data }) =>
      textsOf(valueAt(data, 'skills', 'disabled')).map((name) => [name, path]),
    ),
  );

  if (
    trusted === undefined &&
    roots.some(({ scope, path }) => scope === 'project' && isFolder(path))
  ) {
    notes.push(sentences(message('agent-note.gemini-cli.trust'), UNTRUSTED));
  }
  const reason = {
    code: 'not-trusted',
    message: UNTRUSTED,
    fix: message('remedy.not-trusted'),
    path: trustFile,
  };
  const extensions = join(dirname(trustFile), 'extensions');
  return {
    roots: [
      ...roots.map((root): Root =>
        root.scope === 'project' && trusted === false
          ? { ...root, skipped: { status: 'not-found', reason } }
          : root,
      ),
      ...subfolders(extensions).map((name): Root => ({
        path: join(extensions, name, 'skills'),
        scope: 'plugin',
      })),
    ],
    notes,
    settings: {
      switchOf({ name }) {
        const path = disabledIn.get(name);
        return path === undefined ? undefined : turnedOff('Gemini CLI', 'skills.disabled', path);
      },
    },
  };
}
