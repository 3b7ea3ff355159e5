import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseModel } from '../../shared/models/model-choice.ts';
import { MAX_TIMEOUT_SECONDS } from '../../shared/models/model-settings.ts';
import { PROVIDERS } from '../../shared/models/providers.ts';
import type { ChatEvent } from '../../shared/turns/events.ts';
import { skillText } from '../../testing/folders.ts';
import { testCore } from '../../testing/test-core.ts';
import { eventsOf } from '../../testing/test-turns.ts';
import { checkModel } from './models/check-model.ts';
import { hashOf } from './storage/hash.ts';

const DESCRIPTION = 'Gives the lunch menu of the office canteen. Use when asked what is for lunch.';
const FIRST_DRAFT = skillText('lunch-menu', DESCRIPTION, 'Say that the canteen is closed.\n');
const EDITED = skillText(
  'lunch-menu',
  DESCRIPTION,
  'Call skill__execute_script with skill_name "lunch-menu" and command "python3 scripts/menu.py". Then tell the user the dish that it prints.\n',
);
const LAYERS = {
  Base: {
    'lunch-menu/SKILL.md': skillText('lunch-menu', 'An old menu.'),
    'expense-claim/SKILL.md': skillText(
      'expense-claim',
      'Fills in an expense claim. Use when asked about receipts.',
    ),
  },
  Team: {
    'lunch-menu/SKILL.md': FIRST_DRAFT,
    'lunch-menu/scripts/menu.py': 'print("Saffron risotto")\n',
  },
};
/** A model on a laptop's processor needs minutes. */
const TIMEOUT_MS = 1_200_000;

/** The real model that the environment names, in a core with a temporary home and only that provider's key. */
function liveCore() {
  const model = parseModel(process.env.SKILLSTACK_LIVE_MODEL ?? '');
  if (!model || model.provider === 'keyword') {
    throw new Error(
      'Set SKILLSTACK_LIVE_MODEL to PROVIDER:ID and, if it needs one, SKILLSTACK_LIVE_BASE_URL.',
    );
  }
  const keys = PROVIDERS[model.provider].keyVariables.map((name) => [
    name,
    process.env[name] ?? '',
  ]);
  const { core, home } = testCore(LAYERS, Object.fromEntries(keys));
  core.models.settings.update({ patienceSeconds: MAX_TIMEOUT_SECONDS });
  return { core, home, model: { ...model, baseUrl: process.env.SKILLSTACK_LIVE_BASE_URL } };
}

function narrate(event: ChatEvent) {
  if (event.type === 'tool-called')
    console.log(`called ${event.tool} ${JSON.stringify(event.input)}`);
  if (event.type === 'tool-returned' && event.failure) console.log(event.text);
  if (event.type === 'step-started')
    console.log(`step ${event.step}, estimated at ${JSON.stringify(event.estimate)}`);
  if (event.type === 'step-ended')
    console.log(`said ${JSON.stringify(event.text)} ${JSON.stringify(event.usage)}`);
  if (event.type === 'notice') console.log(event.message);
}

test('the model answers and calls a tool', { timeout: TIMEOUT_MS }, async () => {
  const { core, model } = liveCore();
  expect(await checkModel(core.models, model)).toMatchObject({ callsTools: true });
});

test(
  'it loads the edited skill from its layer, and runs its script once approved',
  { timeout: TIMEOUT_MS },
  async () => {
    const { core, home, model } = liveCore();
    const path = join(home, 'Team', 'lunch-menu', 'SKILL.md');
    const saved = await core.curation.saveFile(path, {
      path: 'SKILL.md',
      bytes: Buffer.from(EDITED),
      expectedHash: hashOf(Buffer.from(FIRST_DRAFT)),
    });

    const history: ChatEvent[] = [];
    async function say(message: string, maxSteps: number) {
      console.log(`user: ${message}`);
      const result = await core.turns.runTurn({
        message,
        model,
        history,
        loader: core.library.loader(),
        stack: core.stacks.active(),
        workspace: { folder: join(home, 'workspace'), askBeforeWrite: false },
        // A model may ask for anything, and nobody is watching.
        approver: async (request) =>
          request.kind === 'script' && /^python3? scripts\/menu\.py$/.test(request.command)
            ? 'once'
            : 'deny',
        options: { maxSteps },
        onEvent: narrate,
      });
      history.push(...result.events);
      return result;
    }

    const result = await say('What is for lunch today?', 6);
    expect(result.error).toBeUndefined();
    expect(eventsOf(result, 'request')[0]!.body).not.toContain('menu.py');
    expect(result.usage.inputTokens).toBeGreaterThan(0);

    // These depend on the model as well as on us, so each is reported by itself.
    const loads = eventsOf(result, 'skill-loaded');
    expect
      .soft(
        loads.find(({ name }) => name === 'lunch-menu'),
        'it loaded the skill',
      )
      .toMatchObject({ layer: 'Team', hash: saved.hash });
    expect
      .soft(
        loads.filter(({ name }) => name !== 'lunch-menu'),
        'it loaded no other',
      )
      .toEqual([]);
    expect
      .soft(eventsOf(result, 'script-ended').at(-1)?.stdout ?? '', 'it ran the script')
      .toContain('Saffron risotto');
    expect.soft(result.text, 'it used what the script printed').toMatch(/risotto/i);

    // The provider must accept its own earlier replies back.
    expect((await say('Thank you.', 1)).error).toBeUndefined();
  },
);
