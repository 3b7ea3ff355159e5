import { crc32, deflateRawSync } from 'node:zlib';
import iconv from 'iconv-lite';

export interface ZipEntry {
  name: string;
  content?: string | Uint8Array;
  mode?: number;
  /** As Windows writes it: with no mode, and with its name in this code page. */
  codePage?: string;
  /** The size that the entry claims, if not its true one. */
  declaredSize?: number;
}

function fields(...values: [bytes: 2 | 4, value: number][]) {
  return Buffer.concat(
    values.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

/** Written by hand, as libraries refuse to make the archives that people really bring. Names have no UTF-8 flag. */
export function zipFile(given: Record<string, string | Uint8Array> | ZipEntry[]) {
  const entries: ZipEntry[] = Array.isArray(given)
    ? given
    : Object.entries(given).map(([name, content]) => ({ name, content }));
  const packed = new Map<string | Uint8Array, { data: Buffer; crc: number }>([
    ['', { data: Buffer.alloc(0), crc: 0 }],
  ]);
  const [body, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const { name, content = '', mode = 0o100644, declaredSize, codePage } of entries) {
    const { data, crc } = packed.get(content) ?? {
      data: deflateRawSync(content),
      crc: crc32(content),
    };
    packed.set(content, { data, crc });
    const size = declaredSize ?? Buffer.byteLength(content);
    const rawName = iconv.encode(name, codePage ?? 'utf-8');
    const method = data.length === 0 ? 0 : 8;
    const shared = fields(
      [2, 20],
      [2, 0],
      [2, method],
      [2, 0],
      [2, 33],
      [4, crc],
      [4, data.length],
      [4, size],
      [2, rawName.length],
      [2, 0],
    );
    body.push(fields([4, 0x04034b50]), shared, rawName, data);
    directory.push(
      fields([4, 0x02014b50], [2, codePage ? 0x0014 : 0x0314]),
      shared,
      fields([2, 0], [2, 0], [2, 0], [4, codePage ? 0x20 : mode * 0x10000], [4, offset]),
      rawName,
    );
    offset += 30 + rawName.length + data.length;
  }
  const listing = Buffer.concat(directory);
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, entries.length],
    [2, entries.length],
    [4, listing.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...body, listing, end]);
}
