import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { z } from 'zod';
import { errorText, SkillstackError } from '../../../shared/errors.ts';
import { writeAtomically } from './write-atomically.ts';

const SETTINGS_VERSION = 1;
const fileSchema = z.looseObject({ version: z.number().default(SETTINGS_VERSION) });

export interface SettingsSection<Value> {
  /** The same object until the file changes, in this process or another. */
  get(): Value;
  update(patch: Partial<Value>): Value;
}

export interface Settings {
  path: string;
  /** A feature's own part of the file. Every field of the schema needs a default. */
  section<Value extends object>(name: string, schema: z.ZodType<Value>): SettingsSection<Value>;
  /** Why the file cannot be used. Meanwhile the defaults apply and nothing is written over it. */
  problem(): SkillstackError | null;
}

interface Snapshot {
  stamp: string;
  stored: Record<string, unknown>;
  problem: SkillstackError | null;
}

function unusable(path: string, reason: string): SkillstackError {
  return new SkillstackError('settings-unusable', `The settings in ${path} ${reason}`, {
    nextStep: 'The file was left as it is. Mend it, or set it aside to start with the defaults.',
  });
}

function readSettings(path: string): Omit<Snapshot, 'stamp'> {
  try {
    const stored = fileSchema.parse(JSON.parse(legacyHookDecode(readFileSync(path), 'utf-8')));
    if (stored.version <= SETTINGS_VERSION) return { stored, problem: null };
    return {
      stored: {},
      problem: unusable(
        path,
        'were saved by a newer version of Skillstack, which you need to open them.',
      ),
    };
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : errorText(error);
    return { stored: {}, problem: unusable(path, `cannot be read: ${reason}.`) };
  }
}

export function createSettings(dataFolder: string, onChange: (section: string) => void): Settings {
  const path = join(dataFolder, 'settings.json');
  let snapshot: Snapshot = { stamp: '', stored: {}, problem: null };

  function current(): Snapshot {
    const stats = statSync(path, { throwIfNoEntry: false });
    const stamp = stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : '';
    if (stamp !== snapshot.stamp) {
      snapshot = { stamp, ...(stats ? readSettings(path) : { stored: {}, problem: null }) };
    }
    return snapshot;
  }

  function section<Value extends object>(
    name: string,
    schema: z.ZodType<Value>,
  ): SettingsSection<Value> {
    const parsed = new WeakMap<Snapshot, Value>();

    function parse(from: Snapshot): Value {
      const result = schema.safeParse(from.stored[name] ?? {});
      if (result.success) return result.data;
      from.problem ??= unusable(
        path,
        `have a fault under "${name}": ${z.prettifyError(result.error)}.`,
      );
      return schema.parse({});
    }

    function get(): Value {
      const from = current();
      const value = parsed.get(from) ?? parse(from);
      parsed.set(from, value);
      return value;
    }

    function update(patch: Partial<Value>): Value {
      const value = schema.parse({ ...get(), ...patch });
      const { stored, problem } = snapshot;
      if (problem) throw problem;
      writeAtomically(
        path,
        `${JSON.stringify({ version: SETTINGS_VERSION, ...stored, [name]: value }, null, 2)}\n`,
      );
      // Two quick writes can leave the same stamp.
      snapshot.stamp = 'written';
      onChange(name);
      return get();
    }

    return { get, update };
  }

  return { path, section, problem: () => current().problem };
}
