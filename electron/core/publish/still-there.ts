import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { compareFiles } from '../../../shared/compare/file-changes.ts';
import { listTools, placesFor } from '../agents/index.ts';
import { locateIn, type ReadFingerprints } from '../compare/index.ts';
import { isPublished, type LayerView, type StackView } from '../library/index.ts';
import { createPacer, realPathOf } from '../storage/index.ts';
import type { Destinations } from './destinations.ts';
import { partCheck, type DeliveryContext } from './plan-delivery.ts';
import { layerAt } from './plan.ts';

/** A tool's copy that is switched off or overridden, and that no sync takes away, as Skillstack did not put it there. */
export interface StillThere {
  name: string;
  path: string;
  /** Their names. */
  tools: string[];
  /** The layer of the copy that wins. It is missing for a skill that is switched off. */
  overriddenIn?: string;
}

type FoundCopy = Omit<StillThere, 'tools'>;

const realRootOf = ({ backend }: LayerView): string => realPathOf(backend.locate(''));

/** The names of the tools that read each real folder: tools that are set up, and others if it is a layer. */
function toolsByFolder(
  { homeFolder, env }: DeliveryContext,
  destinations: Destinations,
  view: StackView,
): Map<string, string[]> {
  const layers = new Set(view.layers.map(realRootOf));
  const own = destinations.list().filter(({ stack }) => stack === view.stack.id);
  const projects = own.flatMap(({ project }) => (project && existsSync(project) ? project : []));

  const uses = [undefined, ...new Set(projects)].flatMap((project) =>
    listTools(placesFor(homeFolder, env, project)).flatMap(({ id, name, found, folders }) => {
      const isSetUp = own.some((one) => one.project === project && one.tools.includes(id));
      return folders
        .filter((folder) => existsSync(folder))
        .map(realPathOf)
        .filter((folder) => isSetUp || (found && layers.has(folder)))
        .map((folder) => ({ folder, name }));
    }),
  );
  return new Map(
    [...Map.groupBy(uses, ({ folder }) => folder)].map(([folder, readers]) => [
      folder,
      [...new Set(readers.map(({ name }) => name))],
    ]),
  );
}

async function switchedOffIn(
  { library }: DeliveryContext,
  view: StackView,
  folder: string,
): Promise<FoundCopy[]> {
  if (view.stack.block.length === 0 && view.stack.allow === null) return [];
  return (await library.rescan(layerAt(folder))).copies.flatMap(({ name, path, fields }) =>
    fields && view.find(name) && view.hiddenBy(name) ? { name, path } : [],
  );
}

/** Whether a sync would take this name's winner from the view to the folder, which may not be set up yet. */
function syncCheck(
  context: DeliveryContext,
  destinations: Destinations,
  view: StackView,
  folder: string,
): (name: string) => boolean {
  const destination = destinations.list().find((one) => realPathOf(one.folder) === folder);
  if (!destination) return () => true;
  return destination.stack === view.stack.id ? partCheck(context, destination) : () => false;
}

/** A copy with the same files as its override is left out, since the tool misses nothing. */
async function overriddenIn(
  view: StackView,
  folder: string,
  wouldSync: (name: string) => boolean,
  readFingerprints: ReadFingerprints,
): Promise<FoundCopy[]> {
  const pace = createPacer();
  const found: FoundCopy[] = [];
  for (const copy of view.layers.find((layer) => realRootOf(layer) === folder)?.copies ?? []) {
    const { name, path, fields } = copy;
    const winner = view.find(name)?.winner;
    if (!fields || !winner || winner.layer === copy.layer || view.hiddenBy(name)) continue;
    if (!wouldSync(name)) continue;
    const original = await readFingerprints(locateIn(view, copy));
    const override = await readFingerprints(locateIn(view, winner));
    if (compareFiles(original.loose, override.loose).length > 0)
      found.push({ name, path, overriddenIn: winner.layer });
    await pace();
  }
  return found;
}

export async function findStillThere(
  context: DeliveryContext,
  destinations: Destinations,
  readFingerprints: ReadFingerprints,
): Promise<StillThere[]> {
  const view = await context.library.view();
  const found: StillThere[] = [];
  for (const [folder, tools] of toolsByFolder(context, destinations, view)) {
    const wouldSync = syncCheck(context, destinations, view, folder);
    const copies = [
      ...(await switchedOffIn(context, view, folder)),
      ...(await overriddenIn(view, folder, wouldSync, readFingerprints)),
    ];
    for (const copy of copies)
      if (!(await isPublished(dirname(copy.path)))) found.push({ ...copy, tools });
  }
  return found;
}
