import { createORPCClient } from '@orpc/client';
import type { InferRouterInputs, InferRouterOutputs, RouterClient } from '@orpc/server';
import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import type { Router } from '../../electron/core/api/router.ts';
import { connect } from './link.ts';

export type Api = RouterClient<Router>;
export type Inputs = InferRouterInputs<Router>;
export type Outputs = InferRouterOutputs<Router>;

export const connection = connect();

/** The core's procedures, to call directly. */
export const api: Api = createORPCClient(connection.link);

/** The same, as options for `useQuery` and `useMutation`. */
export const orpc = createTanstackQueryUtils(api);
