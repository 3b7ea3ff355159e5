import { appendFile, mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { SkillstackError, userError } from '../../../shared/errors.ts';
import type { Layer } from '../../../shared/stack/stack.ts';
import { createFilesystemBackend } from '../backends/index.ts';
import { clearLeftovers, type Curation, type Done } from '../curation/index.ts';
import type { Foundation } from '../foundation.ts';
import { unfinishedName } from '../skill-files/index.ts';
import { applyImport, type ImportChoice, type ImportResult } from './apply-import.ts';
import { entryPath } from './archive-entries.ts';
import type { Job } from './job.ts';
import {
  detailsOf,
  previewImport,
  type PreviewedSkill,
  type SkillDetails,
} from './preview-import.ts';
import { stageImport, type StagedImport } from './stage-import.ts';

/** An import goes: begin, perhaps upload, stage, preview, apply, discard. Only `apply` touches a layer. */
export interface Imports {
  begin(onProgress?: (text: string) => void): Promise<string>;
  /** Appends to a dropped file, whose path a browser does not tell. */
  upload(id: string, path: string, bytes: Uint8Array): Promise<void>;
  /** Without a source it takes what was uploaded. Gives the number of skills. */
  stage(id: string, source: string | undefined, signal?: AbortSignal): Promise<number>;
  progress(id: string): string;
  preview(id: string, layer: Layer): Promise<PreviewedSkill[]>;
  details(id: string, index: number): Promise<SkillDetails>;
  apply(
    id: string,
    layer: Layer,
    choices: readonly ImportChoice[],
    signal?: AbortSignal,
  ): Promise<Done<ImportResult>>;
  discard(id: string): Promise<void>;
}

interface OpenImport {
  progress: string;
  report: Job['report'];
  staged?: StagedImport;
}

function importGone(): SkillstackError {
  return userError('import-not-found');
}

export function createImports(dependencies: Foundation & { curation: Curation }): Imports {
  const { dataFolder, homeFolder, env, library, onClose } = dependencies;
  const root = join(dataFolder, 'imports');
  const open = new Map<string, OpenImport>();

  function get(id: string): OpenImport {
    const found = open.get(id);
    if (!found) throw importGone();
    return found;
  }

  function stagedOf(id: string): StagedImport {
    const { staged } = get(id);
    if (!staged) throw importGone();
    return staged;
  }

  const uploadsOf = (id: string): string => join(root, id, 'dropped');

  async function uploadedSource(id: string): Promise<string> {
    const [first = '', ...others] = await readdir(uploadsOf(id));
    return others.length > 0 ? uploadsOf(id) : join(uploadsOf(id), first);
  }

  async function discard(id: string): Promise<void> {
    if (open.delete(id)) await rm(join(root, id), { recursive: true, force: true, maxRetries: 3 });
  }
  onClose(() => Promise.allSettled([...open.keys()].map(discard)));

  return {
    discard,
    async begin(onProgress) {
      await clearLeftovers({ backend: createFilesystemBackend(root), path: '' });
      const id = unfinishedName();
      const opened: OpenImport = {
        progress: '',
        report(text) {
          opened.progress = text;
          onProgress?.(text);
        },
      };
      open.set(id, opened);
      return id;
    },
    async upload(id, path, bytes) {
      get(id);
      const target = join(uploadsOf(id), entryPath(path));
      await mkdir(dirname(target), { recursive: true });
      // A browser does not tell a file's mode either, and a script is no use without it.
      await appendFile(target, bytes, {
        mode: bytes[0] === 0x23 && bytes[1] === 0x21 ? 0o755 : 0o644,
      });
    },
    async stage(id, source, signal) {
      const opened = get(id);
      const context = {
        homeFolder,
        env,
        signal,
        report: opened.report,
        maxSkillBytes: library.settings.get().maxSkillBytes,
      };
      const staged = await stageImport(
        source ?? (await uploadedSource(id)),
        join(root, id),
        context,
      );
      if (source === undefined)
        staged.origin.source = relative(uploadsOf(id), staged.origin.source) || 'dropped files';
      opened.staged = staged;
      return staged.skills.length;
    },
    progress: (id) => open.get(id)?.progress ?? '',
    preview: (id, layer) => previewImport(library, stagedOf(id), layer),
    async details(id, index) {
      const skill = stagedOf(id).skills[index];
      if (!skill) throw importGone();
      return detailsOf(skill);
    },
    apply: (id, layer, choices, signal) =>
      applyImport(
        dependencies,
        stagedOf(id),
        { layer, choices },
        { signal, report: get(id).report },
      ),
  };
}
