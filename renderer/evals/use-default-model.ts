import { useQuery } from '@tanstack/react-query';
import { KEYWORD, type ModelChoice, type RealModel } from '../../shared/models/model-choice.ts';
import { orpc } from '../client/api.ts';

export function asRealModel(model: ModelChoice | null | undefined): RealModel | undefined {
  return !model || model.provider === 'keyword' ? undefined : model;
}

/** The app's default, and the model to offer for a job that keyword matching cannot do. */
export function useDefaultModel(): {
  model: ModelChoice;
  realModel: RealModel | undefined;
  all: ModelChoice[];
} {
  const settings = useQuery(orpc.models.settings.queryOptions()).data;
  const saved = settings?.saved.map(({ provider, id }) => ({ provider, id })) ?? [];
  const model = settings?.defaultModel ?? KEYWORD;
  return { model, realModel: asRealModel(model) ?? saved[0], all: [KEYWORD, ...saved, model] };
}
