import type { QueryClient } from '@tanstack/react-query';
import { api, orpc, type Inputs, type Outputs } from '../client/api.ts';

/** Ends only when the preview on the screen is that of the new choice, so that Sync can wait for it. */
export async function changeDestination(
  client: QueryClient,
  patch: Inputs['tools']['change'],
): Promise<Outputs['tools']['change']> {
  const done = await api.tools.change(patch);
  await client.refetchQueries({ queryKey: orpc.tools.status.key() });
  return done;
}
