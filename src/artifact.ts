/**
 * The one format for fitted things: plain data, made of JSON values and typed arrays.
 *
 *   "LATENTQL" | format version | CRC-32 of the rest | length of the JSON | 0 | JSON | arrays
 *
 * Integers are 32-bit and little-endian. In the JSON, an array stands as `{ "$array": [type, offset, length] }`.
 * The arrays start at multiples of eight bytes, so reading one copies nothing.
 */
import { crc32 } from 'node:zlib';
import { LatentError } from './errors.js';

const ARTIFACT_VERSION = 1;
const MAGIC = 'LATENTQL';
const HEADER = 24;

const arrayTypes = {
  Float64Array,
  Float32Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
};
type ArrayType = keyof typeof arrayTypes;

const aligned = (length: number) => Math.ceil(length / 8) * 8;
const typeName = (value: object) => Object.prototype.toString.call(value).slice(8, -1);

/** The artifact as pieces to write one after another. They share memory with the arrays of `data`. */
export function encodeArtifact(data: unknown): Uint8Array[] {
  const arrays: Uint8Array[] = [];
  let offset = 0;
  const json = JSON.stringify(data, function (this: Record<string, unknown>, key, value: unknown) {
    const original = this[key];
    // Nearly all values are the words of a vocabulary.
    if (typeof original === 'string') return value;
    const kind = typeof original === 'object' && original ? typeName(original) : typeof original;
    if (ArrayBuffer.isView(original) && kind in arrayTypes) {
      const { buffer, byteOffset, byteLength } = original;
      const reference = { $array: [kind, offset, (original as Uint8Array).length] };
      arrays.push(
        new Uint8Array(buffer, byteOffset, byteLength),
        new Uint8Array(aligned(byteLength) - byteLength),
      );
      offset += aligned(byteLength);
      return reference;
    }
    const plain =
      original === null || /^(Object|Array|boolean|undefined)$/.test(kind) || Number.isFinite(original);
    if (plain) return value;
    const what = kind === 'number' ? String(original) : `a ${kind}`;
    throw new LatentError(
      'PLUGIN_FAILED',
      `Cannot store "${key}", which is ${what}: use finite JSON values and typed arrays.`,
    );
  });

  const length = Buffer.byteLength(json);
  const head = Buffer.alloc(HEADER + aligned(length));
  head.write(MAGIC);
  head.writeUInt32LE(ARTIFACT_VERSION, 8);
  head.writeUInt32LE(length, 16);
  head.write(json, HEADER);
  const pieces = arrays.filter((piece) => piece.length > 0);
  head.writeUInt32LE(
    pieces.reduce((checksum, piece) => crc32(piece, checksum), crc32(head.subarray(16))),
    12,
  );
  return [head, ...pieces];
}

export function decodeArtifact<Data>(source: Uint8Array): Data {
  const bytes = source.byteOffset % 8 === 0 ? source : new Uint8Array(source);
  const view = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.length < HEADER || view.toString('latin1', 0, 8) !== MAGIC)
    throw damaged('it is not a LatentQL artifact');
  const version = view.readUInt32LE(8);
  if (version !== ARTIFACT_VERSION) {
    const message = `The artifact has format ${version}, and this LatentQL reads format ${ARTIFACT_VERSION}. Upgrade LatentQL.`;
    throw new LatentError('UNSUPPORTED_VERSION', message);
  }
  if (crc32(view.subarray(16)) !== view.readUInt32LE(12)) throw damaged('its checksum does not match');

  const length = view.readUInt32LE(16);
  const start = bytes.byteOffset + HEADER + aligned(length);
  const revive = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if ('$array' in value) {
      const [type, offset, count] = value.$array as [ArrayType, number, number];
      const array = new arrayTypes[type](bytes.buffer as ArrayBuffer, start + offset, count);
      if (offset < 0 || array.byteOffset + array.byteLength > bytes.byteOffset + bytes.length)
        throw new RangeError();
      return array;
    }
    const fields = value as Record<string, unknown>;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      if (typeof fields[key] === 'object') fields[key] = revive(fields[key]);
    }
    return value;
  };
  try {
    return revive(JSON.parse(view.toString('utf8', HEADER, HEADER + length))) as Data;
  } catch {
    throw damaged('its contents are malformed');
  }
}

const damaged = (reason: string) =>
  new LatentError(
    'DAMAGED_ARTIFACT',
    `The artifact is damaged: ${reason}. Restore it from a backup, or fit it again.`,
  );
