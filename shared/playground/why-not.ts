import { say } from '../messages/say.ts';
import type { ChatEvent } from '../turns/events.ts';
import { eventsOf, lastEvent, loadsIn } from '../turns/turn-view.ts';

export interface CopyName {
  name: string;
  layer: string;
  path: string;
  /** For an unsaved draft, the path that the editor knows it by. */
  draftOf?: string | undefined;
}

/** Where one copy stood when a turn began. */
export type Standing =
  | { is: 'in-use' | 'manual-only' | 'blocked' | 'not-allowed' | 'layer-off' | 'absent' }
  | { is: 'broken'; error: string; line?: number | undefined }
  | { is: 'overridden'; by: CopyName }
  | { is: 'unlisted' | 'name-only'; agent: string; agentName: string; reason?: string | undefined };

export type RecordedCopy = CopyName & Standing;

type Remedy =
  | { do: 'edit'; path: string; line?: number | undefined }
  | { do: 'compare'; with: string }
  | { do: 'see-agent'; agent: string }
  | { do: 'switch-on' | 'see-layers' | 'attach' | 'retry' | 'see-settings' | 'see-skill' };

export interface Answer {
  heading: string;
  text: string;
  action: Remedy & { label: string };
}

const RETRY = { do: 'retry', label: 'Send the message again' } as const;
const SEE_SKILL = { do: 'see-skill', label: 'Show it in the library' } as const;
const SWITCH_ON = { do: 'switch-on', label: 'Switch it on' } as const;
const LOADING_TOOLS = ['skill__load_skill', 'read_file'];

function isInMemory(path: string): boolean {
  return path.startsWith('memory://');
}

function seeingAgent(agent: string): Answer['action'] {
  return { do: 'see-agent', agent, label: 'See why in Agents' };
}

function attaching({ name }: CopyName): Answer['action'] {
  return { do: 'attach', label: `Attach it with /${name}` };
}

/** A temporary skill has no file to open. */
function editing(copy: CopyName, label: string, line?: number): Answer['action'] {
  const path = copy.draftOf ?? copy.path;
  return isInMemory(path) ? attaching(copy) : { do: 'edit', path, line, label };
}

function whyNotOffered(copy: RecordedCopy): Answer {
  switch (copy.is) {
    case 'broken':
      return {
        heading: 'Broken',
        text: copy.error,
        action: editing(copy, 'Open and fix it', copy.line),
      };
    case 'blocked':
      return {
        heading: 'Switched off',
        text: 'A skill that is off is not offered, and cannot be loaded.',
        action: SWITCH_ON,
      };
    case 'not-allowed':
      return {
        heading: 'Switched off',
        text: 'It was not on the stack’s allow list, so it was not offered.',
        action: SWITCH_ON,
      };
    case 'layer-off':
      return {
        heading: 'Switched off',
        text: `Its layer, ${copy.layer}, was switched off.`,
        action: { do: 'see-layers', label: 'Open Layers' },
      };
    case 'overridden':
      return {
        heading: `Overridden by ${copy.by.layer}`,
        text:
          copy.by.layer === copy.layer
            ? `A later folder of that layer had the same name: ${copy.by.path}.`
            : `${copy.by.layer} had a skill of the same name, and the higher layer wins.`,
        action: isInMemory(copy.by.path)
          ? SEE_SKILL
          : { do: 'compare', with: copy.by.path, label: 'Compare the two copies' },
      };
    case 'manual-only':
      return {
        heading: 'Manual only',
        text: 'It was set to stay out of the listing, so only you could attach it.',
        action: attaching(copy),
      };
    case 'unlisted':
      return {
        heading: `Not listed by ${copy.agentName}`,
        text:
          copy.reason ??
          `This turn used what ${copy.agentName} lists, and this copy was not among it.`,
        action: seeingAgent(copy.agent),
      };
    case 'absent':
      return {
        heading: 'Not in the library then',
        text: 'It was added, renamed or moved after this turn began.',
        action: RETRY,
      };
    case 'in-use':
    case 'name-only':
      return {
        heading: 'Not offered',
        text: 'The turn ended before it was offered.',
        action: RETRY,
      };
  }
}

function whyNotChosen(copy: RecordedCopy, events: readonly ChatEvent[]): Answer {
  const { name } = copy;
  const isKeyword = lastEvent(events, 'turn-started')?.model.provider === 'keyword';
  const chooser = isKeyword ? 'Keyword matching, which is not a model,' : 'The model';
  const action = editing(copy, 'Edit its description');
  const ended = lastEvent(events, 'turn-ended');

  const refused = eventsOf(events, 'approval-decided').some(
    ({ request, decision }) =>
      decision === 'deny' && request.kind === 'load' && request.skill === name,
  );
  if (refused)
    return {
      heading: 'Permission refused',
      text: `${chooser} asked to load it, and you denied that.`,
      action: RETRY,
    };

  const loadsBy =
    lastEvent(events, 'turn-started')?.format === 'tools' ? ['skill__load_skill'] : LOADING_TOOLS;
  if (
    !eventsOf(events, 'skills-offered').some(({ tools }) =>
      tools.some((tool) => loadsBy.includes(tool)),
    )
  ) {
    return {
      heading: 'Loading was switched off',
      text: 'It was listed, but the tool that loads skills was switched off.',
      action: { do: 'see-settings', label: 'Open Settings' },
    };
  }
  if (copy.is === 'name-only') {
    return {
      heading: 'Listed without its description',
      text: `${copy.agentName} shows only its name, so there was little to choose it by.`,
      action: seeingAgent(copy.agent),
    };
  }
  const others = loadsIn(events).flatMap((load) => (load.type === 'skill-loaded' ? load.name : []));
  if (others.length > 0) {
    return {
      heading: 'Another skill was loaded',
      text: `${chooser} was offered it and loaded ${others.join(' and ')} instead.`,
      action,
    };
  }
  if (ended?.end !== 'done') {
    return {
      heading: 'The turn did not finish',
      text: `It was offered, but the turn ended before any skill was loaded. ${ended?.error ? say(ended.error.message) : ''}`.trim(),
      action: RETRY,
    };
  }
  const text = isKeyword
    ? `${chooser} did not find it a good match. It goes by the words that the message shares with a name and description.`
    : 'The model saw its name and description, and did not load it. Say in the description when to use it, in the words that people type.';
  return { heading: 'Offered and not chosen', text, action };
}

/**
 * Gives the one reason for each copy. The events outrank the record of the library, since a skill
 * can be switched on in the middle of a turn.
 */
export function createExplainer(
  events: readonly ChatEvent[],
  loadedEarlier: ReadonlySet<string>,
): (copy: RecordedCopy) => Answer {
  const loads = loadsIn(events);
  const key = ({ name, layer }: { name: string; layer: string }): string =>
    JSON.stringify([name, layer]);
  const offered = new Set(
    eventsOf(events, 'skills-offered').flatMap(({ skills }) => skills.map(key)),
  );

  return (copy) => {
    const load = loads.find(({ path }) => path === copy.path);
    if (load) {
      const text =
        load.type === 'skill-attached'
          ? 'You attached it, so it was not chosen.'
          : `This copy, from ${load.layer}, was the one used.`;
      return { heading: 'It was loaded', text, action: SEE_SKILL };
    }
    const lostWithinLayer =
      copy.is === 'broken' || (copy.is === 'overridden' && copy.by.layer === copy.layer);
    if (lostWithinLayer || copy.is === 'unlisted' || !offered.has(key(copy)))
      return whyNotOffered(copy);
    if (loadedEarlier.has(copy.path)) {
      return {
        heading: 'Loaded earlier',
        text: 'An earlier turn loaded it, so its instructions were already in the chat.',
        action: SEE_SKILL,
      };
    }
    return whyNotChosen(copy, events);
  };
}
