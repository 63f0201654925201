// Runs the scripts in checks/, which need public data, PostgreSQL or a browser, as many at once as there are cores.
import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { SKIPPED } from '../bench/support/data.js';

const waiting = readdirSync('checks').filter((file) => file.endsWith('.js'));

function run(file) {
  const started = Date.now();
  return new Promise((resolve) => {
    execFile(process.execPath, [`checks/${file}`], { timeout: 300_000 }, (error, output, errors) => {
      const outcome = !error ? 'PASS' : error.code === SKIPPED ? 'SKIP' : 'FAIL';
      console.log(
        `\n${outcome} checks/${file} (${Math.round((Date.now() - started) / 1000)} s)\n${output}${errors}`.trimEnd(),
      );
      if (outcome === 'FAIL') process.exitCode = 1;
      resolve();
    });
  });
}

const runner = async () => {
  while (waiting.length > 0) await run(waiting.shift());
};
await Promise.all(Array.from({ length: availableParallelism() }, runner));
