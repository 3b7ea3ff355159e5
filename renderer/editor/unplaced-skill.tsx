import { useMemo, useState, useSyncExternalStore, type ReactElement } from 'react';
import { NEW_SKILL_PREFIX } from '../../shared/skill/new-skill.ts';
import { parseSkill } from '../../shared/skill/parse-skill.ts';
import { toSkillName } from '../../shared/skill/skill-name.ts';
import { SKILL_FILE } from '../../shared/skill/skill.ts';
import { api } from '../client/api.ts';
import { HomeSelect, NamesakeNote, useHomeChoice } from '../curation/index.ts';
import { ifStillHere, navigate } from '../shell/navigation.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { notify, notifyError } from '../ui/notices.tsx';
import { offerUndo } from '../ui/offer-undo.ts';
import { Split } from '../ui/split.tsx';
import { t } from '../ui/words.ts';
import { Banner } from './banner.tsx';
import { DraftBanners } from './draft-banners.tsx';
import { EditorPage } from './editor-page.tsx';
import classes from './editor.module.css';
import { FileTree } from './file-tree.tsx';
import type { DraftStore } from './draft-store.ts';
import { toBase64 } from './use-file-actions.tsx';
import { Workbench } from './workbench.tsx';

interface UnplacedSkillProps {
  path: string;
  /** False for the draft of a skill that has since been moved or deleted. */
  isNew: boolean;
  store: DraftStore;
}

/** Text that belongs to no skill on disk. Nothing is written until the user saves it to a layer. */
export function UnplacedSkill({ path, isNew, store }: UnplacedSkillProps): ReactElement {
  const drafts = useSyncExternalStore(store.subscribe, store.all);
  const main =
    [...drafts.keys()].find((name) => name.toLowerCase() === SKILL_FILE.toLowerCase()) ??
    SKILL_FILE;
  const others = [...drafts.values()].filter((draft) => draft.file !== main);
  const files = [main, ...others.map((draft) => draft.file)];
  const [file, setFile] = useState(main);
  const text = drafts.get(main)?.text ?? '';
  const { name } = useMemo(() => parseSkill(text, { folderName: '' }), [text]);
  const choice = useHomeChoice();
  const { layer } = choice;
  const [placing, setPlacing] = useState(false);
  const [comparing, setComparing] = useState<string | null>(null);

  async function save(): Promise<void> {
    if (!layer) return;
    await choice.prepare();
    const { result } = await api.authoring.create({ layer, text });
    const added = await Promise.all(
      others.map(async (draft) => ({
        path: draft.file,
        base64: await toBase64(new Blob([draft.text])),
      })),
    );
    if (added.length > 0) await api.authoring.addFiles({ path: result.path, files: added });
    for (const saved of files) store.set(saved, null);
    await store.flush();
    notify(t('editor.saved-to', { name: result.name, layer: layer.name }));
    navigate({ screen: 'editor', path: result.path }, { replace: true });
  }
  async function discard(): Promise<void> {
    navigate({ screen: 'library' }, { replace: true });
    const done = await store.discard();
    offerUndo(
      t('editor.draft-discarded'),
      done,
      ifStillHere(() => navigate({ screen: 'editor', path })),
    );
  }

  function tryIt(): void {
    void store.flush().then(() => navigate({ screen: 'playground', skill: name, draftOf: path }));
  }

  const workbench = (
    <Workbench
      key={file}
      path={isNew ? path : NEW_SKILL_PREFIX}
      file={file}
      content={{ text: drafts.get(file)?.text ?? '', encoding: 'utf-8', clean: true }}
      context={file === main ? { folderName: toSkillName(name) || 'my-skill' } : null}
      files={files}
      onChange={(edited) =>
        store.set(file, { file, text: edited, baseHash: drafts.get(file)?.baseHash ?? null })
      }
    />
  );
  const tree = others.length > 0 && (
    <FileTree
      files={files}
      selected={file}
      unsaved={new Set(drafts.keys())}
      onSelect={setFile}
      actions={undefined}
    />
  );
  return (
    <EditorPage
      name={name || t('curation.new-skill')}
      status={t('editor.status-new')}
      save={{
        label: t('editor.save-to-layer'),
        run: () => setPlacing(true),
        enabled: true,
        running: false,
      }}
      {...(isNew && { onTry: tryIt })}
      menu={[
        {
          label: t('editor.discard-draft'),
          run: () => void discard().catch(notifyError),
          destructive: true,
        },
      ]}
    >
      <DraftBanners store={store} comparing={comparing} onCompare={setComparing} />
      <Banner warning={!isNew}>{isNew ? t('editor.new-about') : t('editor.gone-about')}</Banner>
      <div className={classes.fill}>
        <Split
          id="editor-files"
          panes={[
            tree && { id: 'files', content: tree, size: 180 },
            { id: 'file', content: workbench, minSize: 600 },
          ]}
        />
      </div>
      {placing && (
        <FormDialog
          title={name ? t('editor.save-name', { name }) : t('editor.save-skill')}
          action={t('common.save')}
          ready={layer !== undefined}
          onSubmit={save}
          onClose={() => setPlacing(false)}
        >
          <HomeSelect label={t('curation.layer')} choice={choice} />
          <NamesakeNote name={name} choice={choice} />
        </FormDialog>
      )}
    </EditorPage>
  );
}
