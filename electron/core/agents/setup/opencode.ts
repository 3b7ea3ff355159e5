import { join } from 'node:path';
import { turnedOff } from '../../../../shared/agents/agent-settings.ts';
import type { Root } from '../../../../shared/agents/build-view.ts';
import { OPENCODE } from '../../../../shared/agents/rules/opencode.ts';
import { message } from '../../../../shared/messages/message.ts';
import { resolveUserPath } from '../../storage/index.ts';
import { foldersClimbed, type Places } from '../places.ts';
import {
  lastSetting,
  noteOnVariable,
  pairsOf,
  readConfigs,
  textsOf,
  valueAt,
  type Config,
  type Setup,
} from './config-files.ts';

/** `permission.skill` is one action for all, or actions by name, where `*` and `?` are wildcards. */
function permissionsIn({
  path,
  data,
}: Config): { pattern: RegExp; action: unknown; path: string }[] {
  const setting = valueAt(data, 'permission', 'skill');
  return pairsOf(typeof setting === 'string' ? { '*': setting } : setting).map(([name, action]) => {
    const source = name
      .replace(/[.+^${}()|[\]\\]/g, '\\$&')
      .replace(/\*+/g, '.*')
      .replaceAll('?', '.');
    return { pattern: new RegExp(`^${source}$`, 's'), action, path };
  });
}

export function setUpOpenCode(places: Places, roots: Root[]): Setup {
  const { home, env, upwards } = places;
  const notes = noteOnVariable(env, 'OPENCODE_CONFIG_DIR');
  const climbed = foldersClimbed(OPENCODE, places).toReversed();
  const folders = [
    join(home, '.config/opencode'),
    ...climbed,
    ...[...climbed, home].map((folder) => join(folder, '.opencode')),
  ];
  const configs = readConfigs(
    folders.flatMap((folder) => [join(folder, 'opencode.json'), join(folder, 'opencode.jsonc')]),
    notes,
  );
  const permissions = configs.flatMap(permissionsIn);

  if (textsOf(lastSetting(configs, 'skills', 'urls')?.value).length > 0) {
    notes.push(message('agent-note.opencode.urls'));
  }
  const extra = textsOf(lastSetting(configs, 'skills', 'paths')?.value).map((path): Root => ({
    path: resolveUserPath(path, home, upwards[0] ?? home),
    scope: 'extra',
  }));
  return {
    roots: [...roots, ...extra],
    notes,
    settings: {
      switchOf({ name }) {
        const last = permissions.findLast(({ pattern }) => pattern.test(name));
        return last?.action === 'deny'
          ? turnedOff('OpenCode', 'permission.skill', last.path)
          : undefined;
      },
    },
  };
}
