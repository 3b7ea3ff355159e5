import {
  AGENT_FOLDER_PREFIX,
  type InstalledAgentId,
} from '../../../../shared/models/installed-agents.ts';
import { digestOf, lastName, withoutPlugin } from './fields.ts';
import type { Load, MessagePlace } from './log.ts';

/** A call that comes later than this after a message is taken to be about something else. */
const MISS_WITHIN_MS = 30 * 60_000;
/** No agent takes a name as long as this, so it is some other text. */
const LONGEST_NAME = 200;

/** What has to be remembered of a conversation between two scans. */
export interface ConversationState {
  /** It is a trial or a chat of ours. */
  isOurs: boolean;
  /** Its messages come from another agent, and not from the user. */
  isSubagent: boolean;
  /** The latest input and the one before. Null for a command, which would make no test. */
  message: MessagePlace | null;
  previous: MessagePlace | null;
  inputs: number;
  /** The skills that were loaded at all, since the latest input, and by that input's call. */
  loaded: string[];
  loadedNow: string[];
  calledNow: string[];
  firstAt: number | null;
  lastAt: number | null;
  skippedLines: number;
}

export const newConversation = (): ConversationState => ({
  isOurs: false,
  isSubagent: false,
  message: null,
  previous: null,
  inputs: 0,
  loaded: [],
  loadedNow: [],
  calledNow: [],
  firstAt: null,
  lastAt: null,
  skippedLines: 0,
});

/** Turns what happens in any agent's conversation into loads. An `id` must be the same in every copy of it. */
export interface Conversation {
  state: ConversationState;
  loads: Load[];
  /** The user sent something. Without a position it is a command. */
  input(at: number, position?: string | number): void;
  /** Give `folder` for an agent that logs a user's call by the skill's folder. */
  chosen(id: string, skill: string, at: number, folder?: string): void;
  /** The latest input called this skill by name. */
  called(id: string, skill: string, at: number): void;
  /** The load with this id is no use, whether it has been seen yet or not. */
  withdraw(id: string): void;
}

/** Whether an agent was started in one of the scratch folders of our trials and chats. */
export function isOurFolder(folder: string): boolean {
  // The first test is the quick one, and this is asked for every message.
  return folder.includes(AGENT_FOLDER_PREFIX) && lastName(folder).startsWith(AGENT_FOLDER_PREFIX);
}

const isAmong = (names: readonly string[], skill: string): boolean =>
  names.some((name) => withoutPlugin(name) === withoutPlugin(skill));

export function followConversation(
  agent: InstalledAgentId,
  state: ConversationState,
): Conversation {
  const loads: Load[] = [];

  function add(
    id: string,
    skill: string,
    at: number,
    isCalled: boolean,
    message: MessagePlace | null,
  ): void {
    if (state.isOurs || skill === '') return;
    if (Number.isNaN(at) || skill.length > LONGEST_NAME) {
      state.skippedLines++;
      return;
    }
    loads.push({ id: digestOf(`${agent} ${id}`), skill, at, isCalled, message });
    for (const names of [state.loaded, state.loadedNow])
      if (!names.includes(skill)) names.push(skill);
    state.lastAt = Math.max(state.lastAt ?? at, at);
  }

  return {
    state,
    loads,
    input(at, position) {
      const counts = !state.isOurs && !state.isSubagent && !Number.isNaN(at);
      state.previous = state.message;
      state.message =
        counts && position !== undefined
          ? { position: String(position), at, isFollowUp: state.inputs > 0 }
          : null;
      state.loadedNow = [];
      state.calledNow = [];
      if (!counts) return;
      if (position !== undefined) state.inputs++;
      state.firstAt = Math.min(state.firstAt ?? at, at);
      state.lastAt = Math.max(state.lastAt ?? at, at);
    },
    chosen(id, skill, at, folder) {
      // A model often loads once more what the user has just called.
      if (isAmong(state.calledNow, skill) || (folder && isAmong(state.calledNow, folder))) return;
      add(id, skill, at, false, isAmong(state.loadedNow, skill) ? null : state.message);
      if (folder && !state.loaded.includes(folder)) state.loaded.push(folder);
    },
    called(id, skill, at) {
      const { previous, loaded, isSubagent } = state;
      const isMiss = previous && at - previous.at <= MISS_WITHIN_MS && !isAmong(loaded, skill);
      add(id, skill, at, !isSubagent, isMiss ? previous : null);
      state.calledNow.push(skill.slice(0, LONGEST_NAME));
      state.message = null;
    },
    withdraw(id) {
      if (!state.isOurs)
        loads.push({
          id: digestOf(`${agent} ${id}`),
          skill: '',
          at: 0,
          isCalled: false,
          message: null,
        });
    },
  };
}
