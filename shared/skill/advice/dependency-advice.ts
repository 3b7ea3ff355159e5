import { message } from '../../messages/message.ts';
import { finding, type Finding } from '../problem.ts';
import { findMentions, firstOfEach, type BodyLine } from './mentions.ts';

export type SkillStatus = 'available' | 'missing' | 'switched-off' | 'broken';

const NAME = String.raw`[\p{Ll}\p{Lo}\d][\p{Ll}\p{Lo}\d-]{1,63}`;
const MARKED = String.raw`(?:\x60|\*\*|["“「])(${NAME})(?:\x60|\*\*|["”」])`;
const SENDS_TO = String.raw`\b(?:[Uu]se|[Ll]oad|[Ii]nvoke|[Cc]all|[Ss]ee|[Rr]un|[Ff]ollow) (?:the )?`;
const SKILL_REFERENCE = new RegExp(
  [
    String.raw`${MARKED} ?(?:skill\b|技能)`,
    String.raw`(?:\b[Ss]kill |技能 ?)(?!\*)${MARKED}`,
    // With no marks around it, only a hyphen tells a name from "use the right skill".
    String.raw`${SENDS_TO}([a-z\d]{1,30}(?:-[a-z\d]{1,30}){1,8}) skill\b`,
    String.raw`\]\((?:\.\./)+([^/()\s]{1,64})/SKILL\.md`,
    String.raw`load_skill\((?:skill_name ?[=:] ?)?["'](${NAME})["']`,
  ].join('|'),
  'dgu',
);

const UNAVAILABLE = {
  missing: 'missing-skill',
  'switched-off': 'blocked-skill',
  broken: 'missing-skill.broken',
} as const;

export function adviseOnSkillReferences(
  lines: readonly BodyLine[],
  statusOf: (name: string) => SkillStatus,
): Finding[] {
  const prose = lines.filter(({ inCode, text }) => !inCode && /skill|技能/i.test(text));
  return firstOfEach(findMentions(prose, SKILL_REFERENCE)).flatMap((mention) => {
    const status = statusOf(mention.text);
    if (status === 'available') return [];
    return [finding('hint', mention, message(UNAVAILABLE[status], { name: mention.text }))];
  });
}

const VARIABLE = /\b([A-Z][A-Z\d]{1,30}(?:_[A-Z\d]{1,30}){1,8})\b(?![_*])/dg;
const SPEAKS_OF_VARIABLES = /\benv(?:ironment)? var|环境变量/i;
const REQUIRES =
  /\b(?:requires?|required|needs?|must|ensure|make sure)\b|^\W*set\b|需要|必须|设置/i;
const ONLY_AN_EXAMPLE = /\b(?:optional|alternatively|like|such as|e\.g\.)/i;
const SHELLS = /^(?:bash|sh|shell|zsh|console|powershell|pwsh)$/;
const USED_SECRET = /(?:\$\{?|\$env:)([A-Z][A-Z\d_]{0,60}_(?:KEY|TOKEN|SECRET|PASSWORD))\b(?!:)/dg;

/** Variables that the skill says it needs, and keys that its commands use without setting them. */
export function adviseOnVariables(
  lines: readonly BodyLine[],
  compatibility: readonly BodyLine[],
  isSet: (name: string) => boolean,
): Finding[] {
  const stating = lines.filter(
    ({ text, inCode }) =>
      !inCode &&
      SPEAKS_OF_VARIABLES.test(text) &&
      REQUIRES.test(text) &&
      !ONLY_AN_EXAMPLE.test(text),
  );
  const assigned = new Set(
    findMentions(lines, /\b([A-Z][A-Z\d_]{1,70})(?:=|: )/dg).map(({ text }) => text),
  );
  // Code in other languages is mostly a sample for the user's project, not a step to run.
  const commands = lines.filter(({ language }) => !language || SHELLS.test(language));
  const used = findMentions(commands, USED_SECRET).filter(({ text }) => !assigned.has(text));
  return firstOfEach([...findMentions([...compatibility, ...stating], VARIABLE), ...used])
    .filter(({ text }) => !isSet(text))
    .map((mention) => finding('hint', mention, message('unset-variable', { name: mention.text })));
}
