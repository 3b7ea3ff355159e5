import { useQuery } from '@tanstack/react-query';
import { say } from '../../shared/messages/say.ts';
import { connectionOf, type ConnectionNames } from '../../shared/models/connections.ts';
import { KEYWORD, type ModelChoice, type RealModel } from '../../shared/models/model-choice.ts';
import { canWrite, runnerOf } from '../../shared/models/runners.ts';
import { orpc } from '../client/api.ts';

interface Runners {
  /** The app's default. */
  usual: ModelChoice;
  /** The one to offer for judging or writing. */
  writer: RealModel | undefined;
  /** Those that a picker offers. */
  all: ModelChoice[];
  names: ConnectionNames;
  labelOf: (choice: ModelChoice) => string;
}

/** The runners of the settings, and what to call each. */
export function useRunners(): Runners {
  const {
    saved = [],
    connections = [],
    defaultModel: usual = KEYWORD,
  } = useQuery(orpc.models.settings.queryOptions()).data ?? {};
  const all = [KEYWORD, ...saved.map((model) => ({ ...connectionOf(model), id: model.id }))];
  const names = Object.fromEntries(connections.map(({ id, name }) => [id, name]));
  return {
    usual,
    all,
    names,
    writer: [usual, ...all].find(canWrite),
    labelOf: (choice) => say(runnerOf(choice, names).label),
  };
}
