import { isOurFolder, type Conversation } from './conversation.ts';
import {
  fieldsOf,
  itemsOf,
  lastName,
  skillOfCall,
  textOf,
  textsOf,
  timeOf,
  type Fields,
} from './fields.ts';
import { answered, type LineFormat, type Waiting } from './line-format.ts';
import { has } from './lines.ts';

interface Memory {
  waiting: Waiting[];
  /** The slash command that the user has just sent. Only the record after it shows whether it is a skill. */
  command: { name: string; at: number } | null;
}

/** In both `Skill` and `skill__load_skill`. */
const EITHER_TOOL = 'kill"';
const REPLY = /^"role":"assistant"/;
const RESULT = /^"role":"user","content":\[\{"(?:tool_use_id"|type":"tool_result")/;
const OTHER_RECORD = /^\{"type":"(?!user"|assistant")|"attachment":\{|"type":"(?:progress|system)"/;

const INSTRUCTIONS = /^Base directory for this skill: (.*)/;
const LOADED_BEFORE = /^Skill \/\S+ is already loaded/;
const COMMAND = /^<command-(?:message|name)>/;
const COMMAND_NAME = /<command-name>\/?([^<]{1,200})<\/command-name>/;
/** Claude Code's own additions to a conversation, in the user's name. */
const ADDED = /^\s*(?:<(?:system-reminder|ide_\w+|local-command-\w+)>|\[Request interrupted)/;
const NO_MESSAGE = /^(?:<(?:bash-\w+|task-notification|teammate-message)\b|\/[\w:-]+(?:\s|$))/;

function typedText({ message }: Fields): string {
  return textsOf(fieldsOf(message).content)
    .filter((text) => !ADDED.test(text))
    .join('\n');
}

function readResults(
  record: Fields,
  results: Fields[],
  conversation: Conversation,
  { waiting }: Memory,
): void {
  for (const result of results) {
    const {
      call,
      skills: [skill = ''] = [],
      at = NaN,
    } = answered(waiting, result.tool_use_id) ?? {};
    const { success, agentId } = fieldsOf(record.toolUseResult);
    if (call === undefined || result.is_error === true || success === false) continue;
    conversation.chosen(agentId ? `fork ${textOf(agentId)}` : `${call} ${at}`, skill, at);
  }
}

/** A skill's instructions that no call of the model brought. */
function readInstructions(
  record: Fields,
  at: number,
  conversation: Conversation,
  memory: Memory,
): void {
  const [first = '', second = ''] = textsOf(fieldsOf(record.message).content);
  const folder = INSTRUCTIONS.exec(first)?.[1];
  const { command } = memory;
  if (command && (folder || LOADED_BEFORE.test(first))) {
    conversation.called(`/${command.name} ${command.at}`, command.name, command.at);
    memory.command = null;
  } else if (folder && record.agentId && !record.parentUuid) {
    // A skill that runs in a subagent. If the model chose it, the main log says so under the same id.
    conversation.state.isSubagent = false;
    conversation.called(`fork ${textOf(record.agentId)}`, lastName(folder), at);
    conversation.state.isSubagent = true;
  } else if (INSTRUCTIONS.test(second)) {
    // A subagent whose definition names the skill.
    const name = COMMAND_NAME.exec(first)?.[1] ?? '';
    conversation.chosen(`${name} ${at}`, name, at);
  }
}

export const claudeCode: LineFormat<Memory> = {
  newMemory: () => ({ waiting: [], command: null }),
  textOf: typedText,

  isIdle(line, { waiting }) {
    const { head } = line;
    // The search is much quicker without the opening quote, of which a line has many.
    const role = head.indexOf('role":"') - 1;
    if (role < 0) return OTHER_RECORD.test(head);
    const fromRole = head.slice(role);
    if (REPLY.test(fromRole)) return !has(line, EITHER_TOOL);
    if (RESULT.test(fromRole)) return !waiting.some(({ call }) => has(line, call));
    return OTHER_RECORD.test(head.slice(0, role));
  },

  read(record, position, conversation, memory) {
    if (record.type !== 'assistant' && record.type !== 'user') return;
    const at = timeOf(record.timestamp);
    const blocks = itemsOf(fieldsOf(record.message).content);
    conversation.state.isOurs ||= isOurFolder(textOf(record.cwd));
    conversation.state.isSubagent = record.isSidechain === true;

    if (record.type === 'assistant') {
      for (const { type, id, name, input } of blocks) {
        const skill = type === 'tool_use' && skillOfCall(name, input, 'Skill');
        if (skill) memory.waiting.push({ call: textOf(id), skills: [skill], at });
      }
      return;
    }
    const results = blocks.filter(({ type }) => type === 'tool_result');
    if (results.length > 0) return readResults(record, results, conversation, memory);
    if (record.sourceToolUseID || record.isCompactSummary) return;
    if (record.isMeta) return readInstructions(record, at, conversation, memory);

    const text = typedText(record);
    if (text === '' && !blocks.some(({ type }) => type !== 'text')) return;
    const name = COMMAND.test(text) ? COMMAND_NAME.exec(text)?.[1] : undefined;
    memory.command = name ? { name, at } : null;
    memory.waiting = [];
    conversation.input(at, name || text === '' || NO_MESSAGE.test(text) ? undefined : position);
  },
};
