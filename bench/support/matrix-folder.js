// What the benchmarks of fits share: a split of 20 Newsgroups, and a folder in which both sides get one matrix.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { sum } from '#dist/math/matrix';
import { permutation, seededRandom } from '#dist/math/random';
import { readRecords, textOf } from './data.js';
import { peersFolder, runPeer } from './peers.js';

export const threads = availableParallelism();
const HELD_OUT = 5000;

export function splitPosts() {
  const posts = readRecords('20news').map(textOf);
  const shuffled = Array.from(permutation(posts.length, seededRandom(1)), (i) => posts[i]);
  return { texts: shuffled.slice(HELD_OUT), unseen: shuffled.slice(0, HELD_OUT) };
}

/** Writes a matrix of `counts`, and any other `weightings` of it, for fits in processes of their own. */
export function matrixFolder(counts, weightings = {}) {
  const { rows, columns, offsets, indices, values } = counts;
  const folder = mkdtempSync(`${tmpdir()}/latentql-bench-`);
  process.on('exit', () => rmSync(folder, { recursive: true }));
  for (const [name, array] of Object.entries({ offsets, indices, nnn: values, ...weightings }))
    writeFileSync(`${folder}/${name}`, array);
  const tokens = sum(values);
  console.log(`\n${rows} documents, ${columns} terms, ${values.length} entries, ${tokens} tokens`);
  return {
    tokens,
    ours(algorithm, stopping) {
      const order = JSON.stringify({ folder, columns, algorithm, stopping, threads });
      return JSON.parse(execFileSync(process.execPath, [`${import.meta.dirname}/fit-process.js`, order]));
    },
    theirs: (script, peer, order) =>
      runPeer(script, { peer, folder, threads, home: `${peersFolder}/..`, ...order }, threads),
    /** The terms × topics that a peer has left in the folder. */
    topicsIn(file) {
      const weights = new Float32Array(readFileSync(`${folder}/${file}`).buffer);
      return { rows: columns, columns: weights.length / columns, values: weights };
    },
  };
}

/** The first of our steps that has the likelihood of a peer's run. */
export const reaching = ({ steps }, { likelihood }) =>
  steps.find(({ logLikelihood }) => logLikelihood >= likelihood);
