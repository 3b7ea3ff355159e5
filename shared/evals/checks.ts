import type { Check } from './cases.ts';
import type { CheckResult } from './run-record.ts';

/** What a trial did, as far as exact checks look at it. */
export interface TrialFacts {
  loaded: string[];
  /** Files that were read without an error. */
  read: string[];
  /** Commands that ran and ended with status 0. */
  ran: string[];
  reply: string;
  /** Files of the workspace that are new or changed. */
  produced: string[];
}

export const CHECK_LABELS: Record<Check['type'], string> = {
  loaded: 'Loads the skill',
  not_loaded: 'Does not load the skill',
  loaded_in_order: 'Loads, in this order',
  file_read: 'Reads the file',
  script_run: 'Runs the script',
  reply_contains: 'The reply contains',
  reply_lacks: 'The reply does not contain',
  reply_matches: 'The reply matches the pattern',
  file_produced: 'Produces the file',
};

export function isAboutLoading({ type }: Check): boolean {
  return type === 'loaded' || type === 'not_loaded' || type === 'loaded_in_order';
}

export function checkKind(check: Check): 'process' | 'outcome' {
  return isAboutLoading(check) || check.type === 'file_read' || check.type === 'script_run'
    ? 'process'
    : 'outcome';
}

export function describeCheck({ type, value }: Check): string {
  return `${CHECK_LABELS[type]} “${value}”`;
}

function plain(text: string): string {
  return text.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim();
}

/** By whole segments, so that `notes.md` is not found in `old-notes.md`. */
function isPathTo(path: string, wanted: string): boolean {
  const tidy = (text: string): string =>
    `/${text.normalize('NFC').trim().replaceAll('\\', '/').replace(/^\.\//, '')}`;
  return tidy(path).endsWith(tidy(wanted));
}

function runsScript(command: string, wanted: string): boolean {
  if (/\s/.test(wanted.trim())) return plain(command).includes(plain(wanted));
  return command.split(/[\s"';&|()]+/).some((word) => isPathTo(word, wanted));
}

function inOrder(loaded: readonly string[], wanted: readonly string[]): boolean {
  const places = wanted.map((name) => loaded.indexOf(name));
  return places.every((place, index) => place > (places[index - 1] ?? -1));
}

/** A pattern can take for ever to fail, so the caller supplies a matcher with a deadline. */
export type Matcher = (pattern: string, text: string) => boolean;

function decide(
  { type, value }: Check,
  facts: TrialFacts,
  matches: Matcher,
): [passed: boolean, evidence: string] {
  const list = (label: string, items: string[]): string =>
    `${label}: ${items.join(', ') || 'none'}`;
  const loaded = list('Skills loaded', facts.loaded);
  const reply = facts.reply
    ? `Reply: ${facts.reply.slice(0, 200)}${facts.reply.length > 200 ? '…' : ''}`
    : 'There was no reply.';
  switch (type) {
    case 'loaded':
      return [facts.loaded.includes(value.trim()), loaded];
    case 'not_loaded':
      return [!facts.loaded.includes(value.trim()), loaded];
    case 'loaded_in_order':
      return [
        inOrder(
          facts.loaded,
          value.split(',').map((name) => name.trim()),
        ),
        loaded,
      ];
    case 'file_read':
      return [facts.read.some((path) => isPathTo(path, value)), list('Files read', facts.read)];
    case 'script_run':
      return [
        facts.ran.some((command) => runsScript(command, value)),
        list('Commands that succeeded', facts.ran),
      ];
    case 'reply_contains':
      return [plain(facts.reply).includes(plain(value)), reply];
    case 'reply_lacks':
      return [!plain(facts.reply).includes(plain(value)), reply];
    case 'reply_matches':
      return [matches(value, facts.reply), reply];
    case 'file_produced':
      return [
        facts.produced.some((path) => isPathTo(path, value)),
        list('Files produced', facts.produced),
      ];
  }
}

export function runCheck(check: Check, facts: TrialFacts, matches: Matcher): CheckResult {
  const [passed, evidence] = decide(check, facts, matches);
  return { text: describeCheck(check), passed, evidence, kind: checkKind(check) };
}
