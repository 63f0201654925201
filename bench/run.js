// Runs the benchmarks that are named, or all of them, one after another. Options such as --large are passed on.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { SKIPPED } from './support/data.js';
import { hasPeers } from './support/peers.js';

const options = process.argv.slice(2).filter((word) => word.startsWith('--'));
const named = process.argv.slice(2).filter((word) => !word.startsWith('--'));
const all = readdirSync(import.meta.dirname).flatMap((file) => /^(?!run\.)(.+)\.js$/.exec(file)?.[1] ?? []);

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}`);
if (!hasPeers)
  console.log('The peers are not installed, so LatentQL runs alone. bench/peers/install adds them.');
for (const name of named.length > 0 ? named : all) {
  const { status } = spawnSync(process.execPath, [`${import.meta.dirname}/${name}.js`, ...options], {
    stdio: 'inherit',
  });
  if (status !== 0 && status !== SKIPPED) process.exitCode = 1;
}
