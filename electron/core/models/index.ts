export { checkModel } from './check-model.ts';
export { createModels, type Models } from './create-models.ts';
export { cleanBaseUrl, withoutKeys } from './endpoint.ts';
export type { ObjectRequest } from './generate-object.ts';
export { toTurnFailure } from './model-error.ts';
export {
  emptyReply,
  isMostlyUnread,
  LEAST_SHARE_READ,
  SMALLEST_CONTEXT,
  SMALLEST_CUT_TOKENS,
  type Reply,
  type ToolDefinition,
} from './reply.ts';
