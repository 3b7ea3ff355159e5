import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Library } from './benchmark.ts';

const VERBS = 'Review Summarise Translate Check Draft Convert Compare Plan Audit Sort'.split(' ');
const NOUNS = `invoice contract schedule budget report diagram survey manual roadmap receipt ledger
  proposal inventory transcript dataset itinerary newsletter checklist backlog forecast`.split(
  /\s+/,
);
const CHINESE = '文件 会议 报告 预算 合同 数据 计划 发票'.split(' ');
const SYLLABLES = 'ba ke mi no ru sa te vo li da fu go pe zi'.split(' ');

/** The same numbers for the same seed, so that every run measures the same library. */
function createPicker(seed: number): (words: string[]) => string {
  let state = seed + 1;
  return (words) => {
    state = (state * 48_271) % 2_147_483_647;
    return words[state % words.length] ?? '';
  };
}

export function skillName(index: number): string {
  return `skill-${String(index).padStart(5, '0')}`;
}

/** The frontmatter comes in the shapes that people write, so that no one parser path is favoured. */
function frontmatter(index: number, description: string): string {
  const shapes = [
    `description: ${description}`,
    `description: ${description}\nlicense: MIT`,
    `description: "${description}"`,
    `description: >-\n  ${description.replace('. ', '.\n  ')}`,
    `description: ${description}\nallowed-tools: Read Grep\nmetadata:\n  version: "1.${index % 9}"`,
  ];
  return `---\nname: ${skillName(index)}\n${shapes[index % shapes.length]}\n---\n`;
}

/** A SKILL.md of about `bytes`. One in ten is partly in Chinese. */
export function generatedSkill(index: number, bytes = 6000): string {
  const pick = createPicker(index);
  // Made-up words give the search index a vocabulary of a real library's size.
  const word = (): string => pick(SYLLABLES) + pick(SYLLABLES) + pick(SYLLABLES) + pick(SYLLABLES);
  const sentence = (): string =>
    `${pick(VERBS)} the ${pick(NOUNS)} against the ${word()} ${pick(NOUNS)}, and note each ${word()}.`;
  const chinese = index % 10 === 0 ? ` 整理${CHINESE[(index / 10) % CHINESE.length]}。` : '';
  let text = frontmatter(
    index,
    `${sentence()} Use when asked about a ${word()} ${pick(NOUNS)}.${chinese}`,
  );
  for (let step = 1; text.length < bytes; step++) {
    text += `\n## Step ${step}\n\n${sentence()} ${sentence()}\n\n- ${sentence()}\n- ${sentence()}\n`;
  }
  return text;
}

/** The first layer is the project's .claude/skills, which both peers read. */
export function generateLibrary(project: string, size: number, layerCount: number): Library {
  const layer = (index: number): string =>
    index === 0 ? join(project, '.claude', 'skills') : join(project, `layer-${index}`);
  for (let index = 0; index < size; index++) {
    const folder = join(layer(index % layerCount), skillName(index));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'SKILL.md'), generatedSkill(index));
  }
  return {
    project,
    layers: Array.from({ length: Math.min(size, layerCount) }, (_, index) => layer(index)),
  };
}
