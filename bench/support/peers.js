import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { SKIPPED } from './data.js';

/** The `bin` folder of the conda environment that holds the peers. */
export const peersFolder =
  process.env.LATENTQL_PEERS ?? fileURLToPath(new URL('../../.peers/bin', import.meta.url));
export const hasPeers = existsSync(`${peersFolder}/python`);

/** Ends a benchmark that has nothing to say without the peers. */
export function needPeers() {
  if (hasPeers) return;
  console.log('Skipped: the peers are not installed. bench/peers/install adds them.');
  process.exit(SKIPPED);
}

/** Runs bench/peers/NAME.py with `input` as JSON on standard input, and returns the JSON that it prints. */
export function runPeer(name, input, threads = 1) {
  const script = fileURLToPath(new URL(`../peers/${name}.py`, import.meta.url));
  const env = {
    ...process.env,
    PATH: `${peersFolder}:${process.env.PATH}`,
    OMP_NUM_THREADS: threads,
    OPENBLAS_NUM_THREADS: threads,
  };
  const options = {
    input: JSON.stringify(input),
    env,
    maxBuffer: 2 ** 30,
    stdio: ['pipe', 'pipe', 'inherit'],
  };
  return JSON.parse(execFileSync(`${peersFolder}/python`, ['-B', script], options));
}
