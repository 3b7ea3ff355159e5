import { SkillstackError } from '../../../shared/errors.ts';
import {
  EVERY_SKILL,
  type ScriptSettings,
  type Variable,
} from '../../../shared/scripts/script-settings.ts';
import type { Keychain, SettingsSection } from '../storage/index.ts';
import type { Variables } from './script-environment.ts';

type VariableKey = Pick<Variable, 'skill' | 'name'>;

export interface VariableState extends Variable {
  /** Missing: a secret that lasted for an earlier run only, or a name that the environment lacks. */
  state: 'set' | 'this-run' | 'missing';
}

export interface ScriptVariables {
  /** Without the values of secrets and inherited variables. */
  list(): VariableState[];
  save(variable: Variable): Promise<void>;
  remove(variable: VariableKey): Promise<void>;
  /** Undoes `remove`, given the variable as it was listed. */
  restore(variable: Variable): Promise<void>;
  /** What one skill's scripts get. `secrets` are the values to mask in their output. */
  resolve(skill: string): Promise<{ variables: Variables; secrets: string[] }>;
}

export interface VariableSources {
  env: NodeJS.ProcessEnv;
  keychain: Keychain;
  modelKeys: { holdsKey(text: string): Promise<boolean>; knownKeys(): string[] };
}

const account = ({ skill, name }: VariableKey): string => `variable:${skill}:${name}`;

export function createScriptVariables(
  settings: SettingsSection<ScriptSettings>,
  { env, keychain, modelKeys }: VariableSources,
): ScriptVariables {
  const others = (key: VariableKey): Variable[] =>
    settings.get().variables.filter((other) => account(other) !== account(key));
  const inherited = (name: string): string | null =>
    Object.hasOwn(env, name) ? (env[name] ?? null) : null;

  function stateOf(variable: Variable): VariableState['state'] {
    if (variable.kind === 'text') return 'set';
    if (variable.kind === 'inherited') return inherited(variable.name) === null ? 'missing' : 'set';
    const keeping = keychain.keeping(account(variable));
    return keeping === 'keychain' ? 'set' : (keeping ?? 'missing');
  }

  async function valueOf(variable: Variable): Promise<string | null> {
    if (variable.kind === 'secret') return keychain.get(account(variable));
    return variable.kind === 'text' ? variable.value : inherited(variable.name);
  }

  return {
    list: () =>
      settings.get().variables.map((variable) => ({ ...variable, state: stateOf(variable) })),

    async save(variable) {
      const { kind, name, value } = variable;
      if (name.toUpperCase() === 'WORKSPACE') {
        throw new SkillstackError(
          'reserved-variable',
          "WORKSPACE always holds the chat's workspace folder.",
          { nextStep: 'Choose another name.' },
        );
      }
      if (await modelKeys.holdsKey(kind === 'inherited' ? (inherited(name) ?? '') : value)) {
        throw new SkillstackError(
          'model-key',
          'That is the key of one of your models, and those never reach a script.',
          {
            nextStep: 'Make a separate key for this skill with the provider.',
          },
        );
      }
      await (kind === 'secret'
        ? keychain.set(account(variable), value)
        : keychain.remove(account(variable)));
      settings.update({
        variables: [...others(variable), { ...variable, value: kind === 'text' ? value : '' }],
      });
    },

    async remove(key) {
      await keychain.remove(account(key));
      settings.update({ variables: others(key) });
    },

    async restore(variable) {
      if (variable.kind === 'secret') await keychain.restore(account(variable));
      settings.update({ variables: [...others(variable), variable] });
    },

    async resolve(skill) {
      const values = new Map<string, string>();
      // A script is never given a model's key, but it may find one in a file.
      const secrets = modelKeys.knownKeys();
      // The skill's own come last, and so win.
      for (const variable of [EVERY_SKILL, skill].flatMap((owner) =>
        settings.get().variables.filter((other) => other.skill === owner),
      )) {
        const value = await valueOf(variable);
        // It may have become a model's key since it was saved.
        if (value === null || (await modelKeys.holdsKey(value))) continue;
        values.set(variable.name, value);
        if (variable.kind === 'secret') secrets.push(value);
      }
      return { variables: Object.fromEntries(values), secrets };
    },
  };
}
