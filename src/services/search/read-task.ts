import { defineTask } from '../../runtime/task.js';
import { readCentre, readMixtures, readSearchRows, type ReadOrder } from './read-documents.js';

export const readers = { mixtures: readMixtures, search: readSearchRows, centre: readCentre };

export type Part = keyof typeof readers;
export type PartOf<Name extends Part> = Awaited<ReturnType<(typeof readers)[Name]>>;

/** Reads one part of a corpus for an index. */
export default defineTask(import.meta.url, async ({ part, ...order }: ReadOrder & { part: Part }, context) =>
  inSharedMemory(await readers[part](context, order)),
);

/** A copy of plain data that the request thread can take without having to copy its arrays. */
function inSharedMemory(data: unknown): unknown {
  if (data instanceof Int8Array || data instanceof Int32Array || data instanceof Float32Array) {
    const Type = data.constructor as new (buffer: SharedArrayBuffer) => Float32Array;
    const copy = new Type(new SharedArrayBuffer(data.byteLength));
    copy.set(data);
    return copy;
  }
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([name, value]) => [name, inSharedMemory(value)]));
}
