import type { ReactElement } from 'react';
import { api, type Outputs } from '../client/api.ts';
import { navigate } from '../shell/navigation.ts';
import { notifyError } from '../ui/notices.tsx';
import { Banner } from './banner.tsx';

export type OpenedSkill = Outputs['editor']['skill'];

/** Why this copy cannot be changed, or why changing it would not reach an agent. */
export function StandingBanners({
  path,
  skill,
  onCopy,
}: {
  path: string;
  skill: OpenedSkill;
  onCopy: () => void;
}): ReactElement {
  const { name, layer, readOnly, usedInstead, hiddenBy, inStack } = skill;
  const switchOn = (): void =>
    void api.stacks.switchSkills({ names: [name], on: true }).catch(notifyError);
  return (
    <>
      {readOnly && (
        <Banner actions={{ 'Make my own copy…': onCopy }}>
          The layer {layer} is read-only. To change this skill, make your own copy in a higher
          layer.
        </Banner>
      )}
      {usedInstead?.overrides && (
        <Banner
          actions={{
            Compare: () =>
              navigate({
                screen: 'layers',
                tab: 'compare-copies',
                before: path,
                after: usedInstead.path,
              }),
            [`Edit the copy in ${usedInstead.layer}`]: () =>
              navigate({ screen: 'editor', path: usedInstead.path }),
          }}
        >
          This copy is overridden by {usedInstead.layer}, so changes here do not reach an agent.
        </Banner>
      )}
      {usedInstead?.overrides === false && (
        <Banner warning>
          This copy does not load, so agents get the one in {usedInstead.layer} until it is mended
          and saved.
        </Banner>
      )}
      {!inStack && (
        <Banner actions={{ 'Open Layers': () => navigate({ screen: 'layers' }) }}>
          This copy is outside the active stack, so the playground and tests do not get it.
        </Banner>
      )}
      {inStack && hiddenBy && (
        <Banner actions={{ 'Switch on': switchOn }}>
          This skill is switched off, so agents do not get it.
        </Banner>
      )}
    </>
  );
}
