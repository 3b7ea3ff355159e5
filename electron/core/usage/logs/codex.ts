import { posix } from 'node:path';
import { isOurFolder, type Conversation } from './conversation.ts';
import {
  digestOf,
  fieldsOf,
  lastName,
  parseRecord,
  skillOfCall,
  textOf,
  textsOf,
  timeOf,
  type Fields,
} from './fields.ts';
import { answered, type LineFormat, type Waiting } from './line-format.ts';
import { has, matchHead } from './lines.ts';
import { isSkillFile, patchedBy, skillFilesOf, withSlashes } from './shown-skills.ts';

interface Memory {
  /** Of the conversation that the records come from. A fork in the older format repeats its parent's. */
  session: string;
  turn: string;
  /** How many messages that conversation has had, for a log that does not name its turns. */
  messages: number;
  /** The top of the drive that it works on. The folder itself would name the user's project. */
  drive: string;
  /** Each command has a record of its own, with what it printed. The older format has only calls and results. */
  logsCommands: boolean;
  /** Digests of the folders of the skills that the model was told about, apart from the usual ones. */
  roots: string[];
  waiting: Waiting[];
  /** The names of the folders whose SKILL.md the model has had since the latest message. */
  shown: string[];
}

/** The parts of `SKILL.md` and `skill__load_skill` that are quickest to find. */
const SKILL_FILE = 'KILL.md';
const SERVED_TOOL = '_skill"';
const KIND =
  /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)"(?:(?<="item_completed").*?"item":\{"type":"(\w+)")?)?/;
const ATTACHED_SKILL = /^<skill>\n<name>(.*)<\/name>\n<path>(.*)<\/path>/;
const USUAL_FOLDER = /(?:^|\/)(?:\.agents|\.?codex|\$\{?CODEX_HOME\}?)\/(?:plugins\/.*\/)?skills\//;
const LISTED_FOLDER =
  /^- `\w+` = `(.+)`$|\(file: ((?:\/|[a-z]:).*)[\\/][^\\/]+[\\/]SKILL\.md\)$/gim;
const COMMAND_IN_CODE = /\b(?:cmd|command)["']?\s*:\s*("(?:[^"\\]|\\.)*")/g;
const FAILED =
  /^(?:Process exited with code|Exit code:) (?!0\b)|"exit_code":(?!0\b)|^(?:Script failed|aborted|exec command rejected)/m;
const NOT_READ = /No such file|Permission denied|not permitted|Cannot find path/i;
const DECLARED_NAME = /^(?:\s*\d+\s+)?name:[ \t]*["']?([^\s"']+)["']?\s*$/m;

const folderOf = (file: string): string => lastName(posix.dirname(withSlashes(file)));
const turnOf = ({ turn, session, messages }: Memory): string => turn || `${session} ${messages}`;

function typedText(record: Fields): string {
  const { message, item } = fieldsOf(record.payload);
  const text = textOf(message) || textsOf(fieldsOf(item).content).join('\n');
  // An editor's extension puts the open files first.
  return text.replace(/^# (?:Context from my IDE|Files mentioned)[^]*?## My request[^\n]*\n/, '');
}

/** A SKILL.md anywhere else is a file that the user is working on. */
function isOffered(file: string, { roots }: Memory): boolean {
  return (
    USUAL_FOLDER.test(file) ||
    [...file.matchAll(/\//g)].some(({ index }) => roots.includes(digestOf(file.slice(0, index))))
  );
}

/** A model that changes a SKILL.md reads it, before or after, as a file to work on. */
function noteChanged(files: string[], conversation: Conversation, memory: Memory): void {
  for (const file of files.filter(isSkillFile))
    conversation.withdraw(`${turnOf(memory)} ${folderOf(file)}`);
}

/** Notes the skills that a command changes, and gives the folders of those that it shows. */
function readCommand(
  command: unknown,
  cwd: unknown,
  conversation: Conversation,
  memory: Memory,
): string[] {
  const startedIn = textOf(cwd).replace(/^file:\/\/(\/(?=[a-z]:))?/i, '') || memory.drive;
  const { shown, changed } = skillFilesOf(
    Array.isArray(command) ? command.map(textOf) : textOf(command),
    startedIn,
  );
  noteChanged(changed, conversation, memory);
  return shown.filter((file) => isOffered(file, memory)).map(folderOf);
}

/** One failed part fails a whole script, and a later one can hide that, so the output has the last word. */
function noteShown(
  folders: string[],
  output: string,
  hasFailed: boolean,
  at: number,
  conversation: Conversation,
  memory: Memory,
): void {
  const declared = DECLARED_NAME.exec(output.slice(0, 2000))?.[1];
  const errors = withSlashes(output)
    .split('\n')
    .filter((line) => NOT_READ.test(line));
  for (const folder of folders) {
    const isMissing = errors.some((line) => line.includes(`${folder}/SKILL.md`));
    if (isMissing || (hasFailed && !declared) || memory.shown.includes(folder)) continue;
    memory.shown.push(folder);
    const name = folders.length === 1 && /^---\r?\n/m.test(output) ? declared : undefined;
    conversation.chosen(`${turnOf(memory)} ${folder}`, name ?? folder, at);
  }
}

function readEvent(
  record: Fields,
  position: number,
  conversation: Conversation,
  memory: Memory,
): void {
  const payload = fieldsOf(record.payload);
  const event = payload.type === 'item_completed' ? fieldsOf(payload.item) : payload;
  const at = timeOf(record.timestamp);
  memory.turn = textOf(payload.turn_id) || memory.turn;

  if (event.type === 'UserMessage' || event.type === 'user_message') {
    Object.assign(memory, { messages: memory.messages + 1, shown: [], waiting: [] });
    conversation.input(at, typedText(record) === '' ? undefined : position);
  } else if (event.type === 'CommandExecution') {
    const folders = readCommand(event.command, event.cwd, conversation, memory);
    const hasFailed = event.status !== 'completed';
    noteShown(folders, textOf(event.aggregated_output), hasFailed, at, conversation, memory);
  } else if (event.type === 'FileChange' || event.type === 'patch_apply_end') {
    noteChanged(Object.keys(fieldsOf(event.changes)), conversation, memory);
  } else if (event.type === 'McpToolCall' || event.type === 'mcp_tool_call_end') {
    const { tool, arguments: input } = fieldsOf(event.invocation ?? event);
    const result = fieldsOf(event.result);
    const { content, isError } = fieldsOf(result.Ok ?? result);
    const id = `${turnOf(memory)} ${textOf(event.id ?? event.call_id)}`;
    if (content && !isError) conversation.chosen(id, skillOfCall(tool, input), at);
  }
}

function readMessage(
  { role, content }: Fields,
  at: number,
  conversation: Conversation,
  memory: Memory,
): void {
  for (const text of role === 'assistant' ? [] : textsOf(content)) {
    const [, name, path = ''] = ATTACHED_SKILL.exec(text) ?? [];
    if (name) {
      memory.shown.push(folderOf(path));
      conversation.called(`${turnOf(memory)} $${name}`, name, at);
    } else if (role === 'developer' || text.startsWith('# AGENTS.md')) {
      const listed = [...text.matchAll(LISTED_FOLDER)].map(([, root, parent = '']) =>
        withSlashes(root ?? parent),
      );
      const unusual = listed.filter((folder) => !USUAL_FOLDER.test(`${folder}/`));
      memory.roots = [...new Set([...memory.roots, ...unusual.map(digestOf)])];
    }
  }
}

/** The commands of a call, which a model gives as arguments or writes into a program. */
function commandsOf({ arguments: json, input, action }: Fields): Fields[] {
  if (typeof input !== 'string') return [parseRecord(textOf(json)) ?? fieldsOf(action)];
  return [...input.matchAll(COMMAND_IN_CODE)].map(([, cmd]) => parseRecord(`{"cmd":${cmd}}`) ?? {});
}

function readItem(item: Fields, at: number, conversation: Conversation, memory: Memory): void {
  const type = textOf(item.type);
  if (type === 'message') return readMessage(item, at, conversation, memory);
  if (memory.logsCommands) return;
  if (item.name === 'apply_patch') noteChanged(patchedBy(textOf(item.input)), conversation, memory);
  else if (type.endsWith('_call')) {
    const skills = commandsOf(item).flatMap(({ cmd, command, workdir }) =>
      readCommand(cmd ?? command, workdir, conversation, memory),
    );
    if (skills.length > 0) memory.waiting.push({ call: textOf(item.call_id), skills, at });
  } else if (type.endsWith('_output')) {
    const call = answered(memory.waiting, item.call_id);
    const whole = textsOf(item.output).join('\n');
    const output = textOf(parseRecord(whole)?.output) || whole;
    if (call) noteShown(call.skills, output, FAILED.test(whole), call.at, conversation, memory);
  }
}

export const codex: LineFormat<Memory> = {
  newMemory: () => ({
    session: '',
    turn: '',
    messages: 0,
    drive: '/',
    logsCommands: false,
    roots: [],
    waiting: [],
    shown: [],
  }),
  textOf: typedText,

  isIdle(line, { logsCommands, waiting }) {
    const { 1: type, 2: kind = '', 3: item } = matchHead(line, KIND);
    if (type === 'event_msg') {
      if (item === 'CommandExecution' || item === 'FileChange' || kind === 'patch_apply_end')
        return !has(line, SKILL_FILE);
      if (item === 'McpToolCall' || kind === 'mcp_tool_call_end') return !has(line, SERVED_TOOL);
      if (kind === 'item_completed') return item !== undefined && item !== 'UserMessage';
      // Where commands are logged, every item names its turn.
      return kind === 'task_started' ? logsCommands : kind !== '' && kind !== 'user_message';
    }
    if (type !== 'response_item') return type !== undefined && type !== 'session_meta';
    if (kind.endsWith('_output')) return !waiting.some(({ call }) => has(line, call));
    if (kind === 'message' || (kind.endsWith('_call') && !logsCommands))
      return !has(line, SKILL_FILE);
    return kind !== '';
  },

  read(record, position, conversation, memory) {
    const payload = fieldsOf(record.payload);
    if (record.type === 'event_msg') readEvent(record, position, conversation, memory);
    if (record.type === 'response_item')
      readItem(payload, timeOf(record.timestamp), conversation, memory);
    if (record.type !== 'session_meta') return;
    if (memory.session === '') {
      const cwd = textOf(payload.cwd);
      memory.drive = `${/^[a-z]:/i.exec(cwd)?.[0] ?? ''}/`;
      memory.logsCommands = payload.history_mode === 'paginated';
      conversation.state.isOurs = isOurFolder(cwd);
      conversation.state.isSubagent = 'subagent' in fieldsOf(payload.source);
      // What came before a fork is in its parent's log.
      if (payload.history_base) conversation.state.inputs = 1;
    }
    memory.session = textOf(payload.id);
  },
};
