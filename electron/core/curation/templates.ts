import { yamlText } from '../../../shared/skill/yaml-tree.ts';

export const TEMPLATE_IDS = ['steps', 'style', 'reference', 'blank'] as const;
export type TemplateId = (typeof TEMPLATE_IDS)[number];

type Section = [heading: string, text: string];

const WHEN: Section = [
  'When to use',
  '- Describe a request that calls for this skill.\n- Describe a similar one that does not.',
];

export const TEMPLATES: Record<
  TemplateId,
  { title: string; summary: string; sections: Section[] }
> = {
  steps: {
    title: 'Step by step',
    summary: 'A task that is done the same way each time.',
    sections: [
      WHEN,
      ['Prerequisites', '- List what must be at hand first. If something is missing, ask for it.'],
      [
        'Steps',
        '1. Write the first step as an instruction.\n2. Write the next.\n3. Say how to check the result.',
      ],
      ['Pitfalls', '- Name a common mistake, and what to do instead.'],
      [
        'Examples',
        '**Request:** what someone might ask.\n\n**Good answer:** what they should get.',
      ],
    ],
  },
  style: {
    title: 'Writing style',
    summary: 'How a kind of text should sound and look.',
    sections: [
      WHEN,
      ['Voice', '- Say who the readers are, and how to address them.'],
      ['Layout', '- List the parts of the text in order, each with its length.'],
      ['Pitfalls', '- List words and habits to avoid.'],
      [
        'Examples',
        '**Before:** a sentence in the wrong style.\n\n**After:** the same sentence, done right.',
      ],
    ],
  },
  reference: {
    title: 'Things to know',
    summary: 'Facts, terms and rules of your field or team.',
    sections: [
      WHEN,
      ['Facts and terms', '- **Term:** what it means here.'],
      ['Rules', '- State a rule, and the reason for it.'],
      ['Pitfalls', '- Say what outsiders usually get wrong, and who to ask when unsure.'],
      [
        'Examples',
        '**Question:** what someone might ask.\n\n**Good answer:** what they should be told.',
      ],
    ],
  },
  blank: { title: 'Blank', summary: 'Only a name and a description.', sections: [] },
};

export function newSkillText(template: TemplateId, name: string, description: string): string {
  const title = name.replaceAll('-', ' ').replace(/^./u, (first) => first.toUpperCase());
  const sections = TEMPLATES[template].sections.map(
    ([heading, text]) => `\n## ${heading}\n\n${text}\n`,
  );
  const oneLine = description.trim().replace(/\s+/g, ' ');
  return `---\nname: ${yamlText(name)}\ndescription: ${yamlText(oneLine)}\n---\n\n# ${title}\n${sections.join('')}`;
}
