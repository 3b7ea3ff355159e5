import { createORPCClient } from '@orpc/client';
import type { InferRouterInputs, InferRouterOutputs, RouterClient } from '@orpc/server';
import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import type { Router } from '../../electron/core/api/router.ts';
import { createLink } from './link.ts';

export type Inputs = InferRouterInputs<Router>;
export type Outputs = InferRouterOutputs<Router>;

/** The core's procedures, to call directly. */
export const api: RouterClient<Router> = createORPCClient(createLink());

/** The same, as options for `useQuery` and `useMutation`. */
export const orpc = createTanstackQueryUtils(api);
