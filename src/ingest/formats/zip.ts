import { isUtf8 } from 'node:buffer';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { messageOf } from '../../errors.js';
import type { Bytes } from '../bytes.js';
import { inMegabytes, isOverpacked, limits } from '../limits.js';
import { FileFault } from '../rows.js';

export interface ZipMember {
  path: string;
  open(): Bytes;
}

const damaged = (error: unknown) =>
  new FileFault(`the zip archive is damaged or cut short (${messageOf(error)}). Compress it again.`);

/** macOS and Linux write names in UTF-8 without saying so, and Windows writes them in its own language's encoding. */
function pathOf(
  { generalPurposeBitFlag, fileNameRaw, extraFields }: Entry,
  encoding: string | undefined,
): string {
  const path =
    isUtf8(fileNameRaw) || encoding
      ? new TextDecoder(isUtf8(fileNameRaw) ? 'utf-8' : encoding).decode(fileNameRaw)
      : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  return path.replaceAll('\\', '/');
}

const isLink = ({ externalFileAttributes }: Entry) => externalFileAttributes >>> 28 === 0xa;

async function* unpack(archive: ZipFile, entry: Entry): Bytes {
  if (entry.isEncrypted())
    throw new FileFault('the file needs a password. Unpack the archive, and import its folder.');
  try {
    // yauzl ends the stream with an error if it grows past the size that was stated.
    yield* await archive.openReadStreamPromise(entry);
  } catch (error) {
    throw damaged(error);
  }
}

/** The files of a zip archive, in name order. Each is unpacked only while it is read, and nothing is written to disk. */
export async function membersOf(bytes: Buffer, encoding: string | undefined): Promise<ZipMember[]> {
  const members: ZipMember[] = [];
  let size = 0;
  try {
    const archive = await yauzl.fromBufferPromise(bytes, { decodeStrings: false, autoClose: false });
    for await (const entry of archive.eachEntry()) {
      const path = pathOf(entry, encoding);
      size += entry.uncompressedSize;
      if (!path.endsWith('/') && !isLink(entry)) members.push({ path, open: () => unpack(archive, entry) });
    }
  } catch (error) {
    throw damaged(error);
  }
  if (size > limits.file || isOverpacked(size, bytes.length)) {
    const message = `the archive unpacks to ${inMegabytes(size)}, which is too much. Unpack it, and import its folder.`;
    throw new FileFault(message, undefined, 'LIMIT_EXCEEDED');
  }
  return members.sort((a, b) => (a.path < b.path ? -1 : 1));
}
