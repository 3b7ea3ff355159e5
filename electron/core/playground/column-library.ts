import { findAgent } from '../../../shared/agents/agents.ts';
import { message, verbatim, type Message } from '../../../shared/messages/message.ts';
import type { ChatColumn } from '../../../shared/playground/chat.ts';
import type { RecordedCopy } from '../../../shared/playground/why-not.ts';
import type { SkillCopy, SkillInfo } from '../../../shared/skill/skill.ts';
import type { Stack } from '../../../shared/stack/stack.ts';
import type { Agents } from '../agents/index.ts';
import type { Foundation } from '../foundation.ts';
import { createCompositeLoader, type SkillLoader } from '../loaders/index.ts';
import { recordCopies, type LibraryRecord } from './library-record.ts';
import type { TopLayer } from './top-layers.ts';

export type LibrarySources = Pick<Foundation, 'library' | 'stacks'> & { agents: Agents };

/** The skills that one column's next turn can get. */
interface ColumnLibrary {
  name: Message;
  loader: SkillLoader;
  stack: Stack | undefined;
  record: () => Promise<LibraryRecord>;
}

function asCopy(skill: SkillInfo): SkillCopy {
  const { name, layer, path } = skill;
  return {
    name,
    layer,
    path,
    fields: skill,
    folder: '',
    file: '',
    problems: [],
    size: 0,
    stamp: '',
  };
}

export function columnLibrary(
  source: ChatColumn['library'],
  top: readonly TopLayer[],
  { library, stacks, agents }: LibrarySources,
): ColumnLibrary {
  const topLoaders = top.map(({ loader }) => loader);
  const topCopies = top.map(({ copies }) => copies);

  if (source.kind === 'agent') {
    const agentName = findAgent(source.agent).name;
    const listed = agents.loader(source);
    return {
      name: message('chat-library.agent', { agent: agentName }),
      loader: createCompositeLoader([listed, ...topLoaders]),
      stack: undefined,
      async record() {
        const skills = await listed.list();
        const undescribed = new Set(
          skills.flatMap(({ description, path }) => (description ? [] : path)),
        );
        const copies = recordCopies([skills.map(asCopy), ...topCopies], () => null).map(
          (copy): RecordedCopy =>
            copy.is === 'in-use' && undescribed.has(copy.path)
              ? { ...copy, is: 'name-only', agent: source.agent, agentName }
              : copy,
        );
        const leftOut = (await listed.leftOut()).map(
          ({ skill, scope, path, remarks }): RecordedCopy => ({
            name: skill,
            layer: scope,
            path,
            is: 'unlisted',
            agent: source.agent,
            agentName,
            reason: remarks[0]?.message,
          }),
        );
        return { source, layersOff: [], copies: [...copies, ...leftOut] };
      },
    };
  }

  const stack = source.id === null ? stacks.active() : stacks.get(source.id);
  return {
    name: verbatim(stack.name),
    loader: library.loader(() => stacks.get(stack.id), topLoaders),
    stack,
    async record() {
      const { layers, hiddenBy } = await library.view(stack);
      return {
        source: { kind: 'stack', id: stack.id },
        layersOff: stack.layers.flatMap(({ name, enabled }) => (enabled ? [] : name)),
        copies: recordCopies([...layers.map(({ copies }) => copies), ...topCopies], hiddenBy),
      };
    },
  };
}
