import { Button, Modal, SegmentedControl, Text } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { lazy, Suspense, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { applyFixes, isMechanical, type FixedSkill } from '../../shared/skill/apply-fixes.ts';
import type { SkillContext } from '../../shared/skill/parse-skill.ts';
import type { Finding } from '../../shared/skill/problem.ts';
import { applyEdits } from '../../shared/skill/text-edits.ts';
import type { TextFile } from '../../shared/skill/text-file.ts';
import { MonacoLoading } from '../monaco/monaco-loading.tsx';
import { useCommands } from '../shell/command.ts';
import { Split } from '../ui/split.tsx';
import { t } from '../ui/words.ts';
import { DialogButtons } from './dialog-buttons.tsx';
import classes from './editor.module.css';
import { FixesView } from './fixes-view.tsx';
import { ProblemsPanel } from './problems-panel.tsx';
import { SidePane } from './side-pane.tsx';
import { SkillForm } from './skill-form.tsx';
import type { Reveal } from './skill-source.tsx';
import { useFindings } from './use-findings.ts';

const SkillSource = lazy(async () => ({
  default: (await import('./skill-source.tsx')).SkillSource,
}));

interface WorkbenchProps {
  path: string;
  file: string;
  content: TextFile;
  /** Null for any file but SKILL.md. */
  context: SkillContext | null;
  files: readonly string[];
  /** Problems that only a scan can see, such as a second skill of this name. */
  scanFindings?: readonly Finding[];
  line?: number | undefined;
  /** Absent when the text cannot be changed. */
  onChange: ((text: string) => void) | undefined;
  /** For fixes that rename or re-encode the file. */
  onFixFile?: () => void;
  onRename?: ((name: string) => void) | undefined;
  history?: ReactNode;
}

const NONE: readonly Finding[] = [];
const VIEWS = [
  { value: 'form', label: t('editor.form') },
  { value: 'source', label: t('editor.source') },
];

/** One text file being edited: its form or source, its problems, and its preview. */
export function Workbench({
  path,
  file,
  content,
  context,
  files,
  scanFindings = NONE,
  line,
  onChange,
  onFixFile,
  onRename,
  history,
}: WorkbenchProps): ReactElement {
  const { text } = content;
  const [preferred, setPreferred] = useLocalStorage({
    // Not 'editor-view', under which an earlier version stored 'source' for everyone.
    key: 'editor-opens-on',
    defaultValue: 'form',
    getInitialValueInEffect: false,
  });
  const [reveal, setReveal] = useState<Reveal | null>(line ? { line } : null);
  const [fixing, setFixing] = useState<FixedSkill | null>(null);
  const skill = useFindings(path, content, context);
  const findings = useMemo(
    () => (skill ? [...scanFindings, ...skill.findings] : NONE),
    [skill, scanFindings],
  );
  const view = skill && !reveal ? preferred : 'source';

  function show(chosen: string): void {
    setReveal(null);
    setPreferred(chosen);
  }
  function fix({ fix: chosen }: Finding): void {
    if (chosen?.action && onFixFile) onFixFile();
    else if (chosen?.action) fixAll();
    else if (chosen) onChange?.(applyEdits(text, chosen.edits));
  }
  function fixAll(): void {
    if (onFixFile && findings.some((found) => found.fix?.action)) onFixFile();
    else if (context) setFixing(applyFixes(content, context));
  }
  function applyAll(): void {
    if (fixing) onChange?.(fixing.text);
    setFixing(null);
  }
  const canFixAll =
    onChange && findings.some((found) => found.severity !== 'hint' && isMechanical(found));
  useCommands([
    skill && {
      id: 'editor-view',
      group: t('editor.title'),
      label: view === 'form' ? t('editor.show-source') : t('editor.show-form'),
      run: () => show(view === 'form' ? 'source' : 'form'),
    },
    canFixAll && {
      id: 'editor-fix-all',
      group: t('editor.title'),
      label: t('editor.fix-command'),
      run: fixAll,
    },
  ]);

  const editor = (
    <div className={classes.column}>
      <div className={classes.bar}>
        <Text fw={600} truncate flex={1}>
          {file}
        </Text>
        {skill && (
          <SegmentedControl
            aria-label={t('editor.edit-as')}
            data={VIEWS}
            value={view}
            onChange={show}
          />
        )}
      </div>
      {view === 'form' && skill && context ? (
        <div className={classes.scroll}>
          <SkillForm
            text={text}
            bodyStart={skill.bodyStart}
            folderName={context.folderName}
            onChange={onChange}
            onRename={onRename}
            onShowSource={() => setReveal({ line: 1 })}
          />
        </div>
      ) : (
        <div className={classes.fill}>
          <Suspense fallback={<MonacoLoading />}>
            <SkillSource
              file={file}
              text={text}
              findings={findings}
              files={files}
              folderName={context?.folderName ?? ''}
              reveal={reveal}
              onChange={onChange}
              onFix={onChange && fix}
            />
          </Suspense>
        </div>
      )}
    </div>
  );
  const problems = (
    <ProblemsPanel
      path={path}
      findings={findings}
      onReveal={({ range }) => setReveal(range ? { range } : { line: 1 })}
      onFix={onChange && fix}
      onFixAll={canFixAll ? fixAll : undefined}
    />
  );
  const side = (
    <SidePane file={file} content={content} skill={skill} context={context} history={history} />
  );
  const main = (
    <Split
      id="editor-side"
      panes={[
        { id: 'editing', content: editor, minSize: 360 },
        { id: 'preview', content: side, size: '38%', minSize: 240 },
      ]}
    />
  );

  return (
    <>
      <div className={classes.column}>
        <div className={classes.fill}>{main}</div>
        {skill && problems}
      </div>
      {fixing && (
        <Modal opened onClose={() => setFixing(null)} title={t('editor.fix-title')} size={720}>
          <FixesView before={text} after={fixing.text} fixed={fixing.fixed} />
          <DialogButtons onCancel={() => setFixing(null)}>
            <Button data-autofocus onClick={applyAll}>
              {t('editor.fix')}
            </Button>
          </DialogButtons>
        </Modal>
      )}
    </>
  );
}
