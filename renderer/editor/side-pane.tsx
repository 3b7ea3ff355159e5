import { SegmentedControl } from '@mantine/core';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { checkForAgents } from '../../shared/agents/check-for-agents.ts';
import type { ParsedSkill, SkillContext } from '../../shared/skill/parse-skill.ts';
import type { TextFile } from '../../shared/skill/text-file.ts';
import { AgentCheckPanel } from '../agents/agent-check-panel.tsx';
import { useCommands } from '../shell/command.ts';
import classes from './editor.module.css';
import { hasPreview, Preview } from './preview.tsx';

interface SidePaneProps {
  file: string;
  content: TextFile;
  skill: ParsedSkill | null;
  context: SkillContext | null;
  history: ReactNode;
}

function AgentChecks({
  text,
  encoding,
  clean,
  folderName,
  fileName,
}: TextFile & SkillContext): ReactElement {
  const checks = useMemo(
    () => checkForAgents({ text, encoding, clean }, { folderName, fileName }),
    [text, encoding, clean, folderName, fileName],
  );
  return <AgentCheckPanel checks={checks} />;
}

export function SidePane({ file, content, skill, context, history }: SidePaneProps): ReactElement {
  const [chosen, setChosen] = useState('Preview');
  const tabs = Object.entries({
    Preview: hasPreview(file) && <Preview file={file} text={content.text} skill={skill} />,
    Agents: context && <AgentChecks {...content} {...context} />,
    History: history,
  }).filter(([, panel]) => panel);
  const [label, panel] = tabs.find(([name]) => name === chosen) ?? tabs[0] ?? [];
  useCommands(
    tabs.map(([name]) => ({
      id: `editor-${name}`,
      group: 'Editor',
      label: `Show ${name.toLowerCase()}`,
      run: () => setChosen(name),
    })),
  );

  return (
    <div className={classes.column}>
      <div className={classes.bar}>
        <SegmentedControl
          aria-label="Beside the text"
          data={tabs.map(([name]) => name)}
          value={label}
          onChange={setChosen}
        />
      </div>
      <section className={classes.scroll} aria-label={label} tabIndex={0}>
        {panel}
      </section>
    </div>
  );
}
