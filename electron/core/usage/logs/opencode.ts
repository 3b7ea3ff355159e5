import { existsSync, realpathSync, statSync } from 'node:fs';
import type { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import {
  followConversation,
  isOurFolder,
  newConversation,
  type Conversation,
} from './conversation.ts';
import {
  fieldsOf,
  lastName,
  parseRecord,
  skillOfCall,
  textOf,
  timeOf,
  type Fields,
} from './fields.ts';
import type { FoundLog, LogRef, Scan } from './log.ts';

/** This is below a skill's instructions: in the tool's output, and in the message that a command becomes. */
const BASE_FOLDER = /\n\nBase directory for this skill: (.*)\nRelative paths in this skill/;
/** For the progress bar, as a session's size is not known before it is read. */
const USUAL_SESSION_BYTES = 200_000;

function stampOf(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${size} ${mtimeMs}`;
}

/**
 * Reads without changing or adding a file. SQLite would leave a write-ahead log and its index beside
 * a database that has none, unless a URI says otherwise, and only Node's own binding takes URIs.
 */
export function withDatabase<Result>(
  given: string,
  work: (database: DatabaseSync) => Result,
): Result {
  // The write-ahead log is beside the database itself, and not beside a link to it.
  const path = realpathSync.native(given);
  const isIdle = !existsSync(`${path}-wal`);
  const mode = isIdle ? 'immutable=1' : existsSync(`${path}-shm`) ? 'readonly_shm=1' : 'mode=ro';
  const before = stampOf(path);
  const sqlite = process.getBuiltinModule('node:sqlite');
  const database = new sqlite.DatabaseSync(`${pathToFileURL(path).href}?${mode}`, {
    readOnly: true,
  });
  try {
    database.exec('PRAGMA busy_timeout = 2000; BEGIN');
    const result = work(database);
    // No lock is held on an idle one, and OpenCode may have started meanwhile.
    if (isIdle && stampOf(path) !== before) throw new Error(`${path} changed while it was read.`);
    return result;
  } finally {
    database.close();
  }
}

export function listSessions(path: string): FoundLog[] {
  const sql = `SELECT id, directory, time_updated AS at,
    (SELECT max(rowid) FROM part WHERE session_id = session.id) AS last FROM session`;
  return withDatabase(path, (database) => database.prepare(sql).all())
    .filter(({ directory }) => !isOurFolder(textOf(directory)))
    .map(({ id, at, last }) => ({
      agent: 'opencode',
      path,
      session: textOf(id),
      stamp: `${Number(at)} ${Number(last)}`,
      bytes: USUAL_SESSION_BYTES,
      writtenAt: Number(at) || 0,
    }));
}

/** Only a part that names one of these tools is parsed. */
const LOADING_PARTS = `SELECT data FROM part WHERE message_id = ?
  AND (instr(data, '"skill"') OR instr(data, 'skill__load_skill"')) ORDER BY id`;
const ALL_PARTS = 'SELECT data FROM part WHERE message_id = ? ORDER BY id';

function typedText(parts: Fields[]): string {
  return parts
    .flatMap(({ type, text, synthetic }) => (type === 'text' && !synthetic ? textOf(text) : []))
    .join('\n');
}

const folderIn = (text: string): string => lastName(BASE_FOLDER.exec(text)?.[1] ?? '');

function readInput(id: string, at: number, parts: Fields[], conversation: Conversation): void {
  const text = typedText(parts);
  // OpenCode also speaks as the user, to compact a conversation and to go on after that.
  if (text === '' && !parts.some(({ type }) => type === 'file')) return;
  const skill = folderIn(text);
  conversation.input(at, skill || text === '' ? undefined : id);
  if (skill) conversation.called(`/${skill} ${at}`, skill, at);
}

/** A session is always read whole, as its rows change. A fork has new ids and the old times. */
export function scanSession(database: DatabaseSync, { session }: LogRef): Scan {
  const conversation = followConversation('opencode', newConversation());
  const { state, loads } = conversation;
  const [allParts, loadingParts] = [database.prepare(ALL_PARTS), database.prepare(LOADING_PARTS)];
  const messages = database.prepare(
    'SELECT id, time_created AS at, data FROM message WHERE session_id = ? ORDER BY time_created, id',
  );
  function parsed(rows: Fields[]): Fields[] {
    const records = rows.flatMap<Fields>(({ data }) => parseRecord(textOf(data)) ?? []);
    state.skippedLines += rows.length - records.length;
    return records;
  }
  let end: Scan['end'] = 'done';
  state.isSubagent = Boolean(
    database.prepare('SELECT parent_id FROM session WHERE id = ?').get(session)?.parent_id,
  );

  for (const message of messages.iterate(session)) {
    const id = textOf(message.id);
    if (parsed([message])[0]?.role === 'user') {
      readInput(id, timeOf(message.at), parsed(allParts.all(id)), conversation);
      end = 'done';
      continue;
    }
    for (const { tool, callID, state: call } of parsed(loadingParts.all(id))) {
      const { status, input, output, time } = fieldsOf(call);
      const at = timeOf(fieldsOf(time).start ?? message.at);
      if (status === 'pending' || status === 'running') end = 'unsettled';
      if (status === 'completed')
        conversation.chosen(
          `${textOf(callID)} ${at}`,
          skillOfCall(tool, input, 'skill'),
          at,
          folderIn(textOf(output)),
        );
    }
  }
  const { firstAt, lastAt, skippedLines } = state;
  return {
    loads,
    bookmark: null,
    isFromStart: true,
    end,
    bytes: USUAL_SESSION_BYTES,
    firstAt,
    lastAt,
    skippedLines,
  };
}

export function sessionMessage(path: string, id: string): string {
  const rows = withDatabase(path, (database) => database.prepare(ALL_PARTS).all(id));
  const text = typedText(rows.map(({ data }) => parseRecord(textOf(data)) ?? {}));
  // `opencode run` puts quotes around a message.
  return /^"((?:[^"\\]|\\.)*)"$/s.exec(text)?.[1]?.replaceAll('\\"', '"') ?? text;
}
