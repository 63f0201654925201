import { unzipSync } from 'fflate';
import { inMegabytes, limits } from '../limits.js';
import { FileFault } from '../rows.js';

/** Workbooks and Word documents are zip archives that are unpacked in memory, so their parts' sizes are checked first. */
export function checkUnpackedSize(bytes: Uint8Array, remedy: string): void {
  let size = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  if (size <= limits.wholeFile) return;
  const message = `the file unpacks to more than ${inMegabytes(limits.wholeFile)}. ${remedy}`;
  throw new FileFault(message, undefined, 'LIMIT_EXCEEDED');
}
