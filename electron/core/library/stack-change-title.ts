import { isDeepStrictEqual } from 'node:util';
import { message, type Message } from '../../../shared/messages/message.ts';
import type { Layer, Stack } from '../../../shared/stack/stack.ts';

function missingFrom({ layers }: Stack, candidates: readonly Layer[]): Layer[] {
  return candidates.filter((layer) => !layers.some((other) => isDeepStrictEqual(other, layer)));
}

function titleForLayers(before: Stack, after: Stack): Message | undefined {
  const { name } = after;
  const [came, went] = [missingFrom(before, after.layers), missingFrom(after, before.layers)];
  const [now, was] = [came[0], went[0]];
  if (!now) {
    if (was) return message('change.layers-removed', { name, layer: was.name, count: went.length });
    return isDeepStrictEqual(before, after) ? undefined : message('change.layers-moved', { name });
  }
  const layer = now.name;
  if (!was) return message('change.layers-added', { name, layer, count: came.length });
  if (came.length > 1 || went.length > 1) return undefined;
  if (isDeepStrictEqual(now, { ...was, enabled: now.enabled }))
    return message(now.enabled ? 'change.layer-on' : 'change.layer-off', { name, layer });
  const isSame = was.name === layer || isDeepStrictEqual(was.source, now.source);
  return isSame ? message('change.layer', { name, layer }) : undefined;
}

/** What Recent changes calls an edit to a stack. An edit of several kinds at once gets a general title. */
export function titleOfStackChange(before: Stack, after: Stack): Message {
  const changesOnly = (part: 'name' | 'layers'): boolean =>
    isDeepStrictEqual(after, { ...before, [part]: after[part] });
  if (before.name !== after.name && changesOnly('name'))
    return message('change.stack-renamed', { before: before.name, name: after.name });
  return (
    (changesOnly('layers') ? titleForLayers(before, after) : undefined) ??
    message('change.stack', { name: after.name })
  );
}
