import { Option } from 'commander';
import { createFoundation, type Foundation } from '../electron/core/foundation.ts';
import { createModels, type Models } from '../electron/core/models/index.ts';
import { createTurns, type Turns } from '../electron/core/turns/index.ts';
import { LISTING_FORMATS } from '../shared/stack/listing.ts';
import { runAndClose } from './with-foundation.ts';

export type TurnsCore = Foundation & { models: Models; turns: Turns };

export function formatOption(): Option {
  return new Option(
    '--format <format>',
    "how skills are offered to the model (default: the app's)",
  ).choices(LISTING_FORMATS);
}

/** For a command that needs the agent and no other feature. */
export function withTurns(job: (core: TurnsCore) => Promise<void>): Promise<void> {
  const foundation = createFoundation();
  const models = createModels(foundation);
  return runAndClose({ ...foundation, models, turns: createTurns({ ...foundation, models }) }, job);
}
