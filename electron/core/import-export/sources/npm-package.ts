import maxSatisfying from 'semver/ranges/max-satisfying.js';
import { z } from 'zod';
import { userError } from '../../../../shared/errors.ts';
import type { SourceLocation } from '../../../../shared/import-export/source.ts';
import type { SourceContext } from './context.ts';
import { follow, keptAddress, readJson, toUrl } from './download.ts';

const packageSchema = z.object({
  'dist-tags': z.record(z.string(), z.string()).catch({}),
  versions: z.record(z.string(), z.unknown()),
});
const releaseSchema = z.object({
  dist: z.object({
    tarball: z.string(),
    integrity: z.string().optional(),
    shasum: z.string().optional(),
  }),
});

/** Asks the registry for the archive of the version that a tag or a range means. npm is not run. */
export async function findRelease(
  { address, ref }: SourceLocation,
  context: SourceContext,
): Promise<{ version: string; archive: URL; digest: string | undefined }> {
  const { value, url } = await readJson(toUrl(address), context);
  const { data: listed } = packageSchema.safeParse(value);
  if (!listed) throw userError('source-not-found.registry', { url: keptAddress(url) });
  const { versions, 'dist-tags': tags } = listed;
  const wanted = ref || 'latest';
  const version =
    new Map(Object.entries(tags)).get(wanted) ?? maxSatisfying(Object.keys(versions), wanted) ?? '';
  const dist = releaseSchema.safeParse(versions[version]).data?.dist;
  if (!dist)
    throw userError('source-not-found.version', { url: keptAddress(url), version: wanted });
  const [, algorithm, base64] = /\b(sha512|sha256)-(\S+)/.exec(dist.integrity ?? '') ?? [];
  return {
    version,
    archive: follow(url, dist.tarball),
    digest: base64
      ? `${algorithm}:${Buffer.from(base64, 'base64').toString('hex')}`
      : dist.shasum && `sha1:${dist.shasum}`,
  };
}
