/** The encoder and the samples that the benchmark of encoders uses. */
import { hash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { sampleOf } from '#dist/math/random';
import { gathered } from '#dist/model/documents';
import { documentVectors, recordOf, withVectors } from '#dist/model/encoding';
import { readRecords, textOf } from './data.js';

export const ENCODER = 'Xenova/all-MiniLM-L6-v2';

/** The labelled sets, and the share of the sample size that each takes. Posts are twenty times as long as the rest. */
export const TOPIC_SETS = {
  'short-stackoverflow': 1,
  'short-banking': 1,
  'short-snippets': 1,
  'short-headlines': 1,
  '20news': 3 / 8,
};

export function labelledSample(name, size) {
  const records = readRecords(name).filter(({ tags }) => tags?.length);
  const sample = sampleOf(records.length, Math.round(size * (TOPIC_SETS[name] ?? 1)), 1).map(
    (row) => records[row],
  );
  const labels = sample.map(({ tags }) => tags[0]);
  return { texts: sample.map(textOf), labels, topics: new Set(labels).size };
}

/** An encoder whose vectors are kept in a file, so that a text is encoded once however often the benchmark runs. */
export function remembering(encoder) {
  const folder = `${tmpdir()}/latentql-vectors`;
  const file = `${folder}/${encoder.revision}.tsv`;
  mkdirSync(folder, { recursive: true });
  const lines = existsSync(file) ? readFileSync(file, 'latin1').split('\n') : [];
  const known = new Map(lines.map((line) => line.split('\t')));
  const keyOf = (text) => hash('sha1', text);
  const vectorOf = (text) =>
    new Float32Array(Uint8Array.from(Buffer.from(known.get(keyOf(text)), 'base64')).buffer);
  async function encode(texts, options) {
    const missing = texts.filter((text) => !known.has(keyOf(text)));
    (await encoder.encode(missing, options)).forEach(({ buffer, byteOffset, byteLength }, row) => {
      const entry = [keyOf(missing[row]), Buffer.from(buffer, byteOffset, byteLength).toString('base64')];
      known.set(...entry);
      appendFileSync(file, `${entry.join('\t')}\n`);
    });
    return texts.map(vectorOf);
  }
  return { name: encoder.name, revision: encoder.revision, encode };
}

/** The training and test splits of a sample of questions-en, which is half as large again as the others. */
export function taggedSample(size) {
  const records = readRecords('questions-en');
  const sample = sampleOf(records.length, Math.round(1.5 * size), 1).map((row) => records[row]);
  return ['train', 'test'].map((wanted) => sample.filter(({ split }) => split === wanted));
}

/** Texts as documents that carry their passages' vectors, and as one vector each. */
export async function encodedBy(encoder, texts, threads) {
  const documents = await gathered(withVectors(texts, encoder, { threads }));
  return { documents, vectors: documentVectors(documents, recordOf(encoder, documents)) };
}
