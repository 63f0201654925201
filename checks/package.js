// The packed tarball, installed outside the checkout, runs the demo and the examples.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';

const folder = mkdtempSync(join(tmpdir(), 'latentql-package-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
const run = (command, ...words) =>
  execFileSync(command, words, { cwd: folder, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

// `npm pack` always builds, so it packs a copy without the build script, and other checks keep their dist/.
const source = join(folder, 'source');
for (const file of ['package.json', 'dist', 'schema.graphql', 'README.md', 'LICENSE'])
  cpSync(file, join(source, file), { recursive: true });
run('npm', 'pkg', 'delete', 'scripts.prepare', '--prefix', source);
const tarball = run('npm', 'pack', '--silent', source).trim();
writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
run('npm', 'install', '--silent', '--prefer-offline', `./${tarball}`);
cpSync('examples', join(folder, 'examples'), { recursive: true });

assert.match(run('node', 'examples/library.js'), /Near "hockey"/);
const types = ['--types', 'node', '--typeRoots', resolve('node_modules/@types')];
writeFileSync(
  join(folder, 'examples/typed.ts'),
  "import { fit } from 'latentql';\nexport const label: string = (await fit(['a'], { algorithm: { lda: {} } })).topics[0].label;",
);
run(
  resolve('node_modules/.bin/tsc'),
  '--strict',
  '--module',
  'nodenext',
  '--skipLibCheck',
  ...types,
  'examples/client.ts',
  'examples/typed.ts',
);

const bin = join(folder, 'node_modules/.bin/latentql');
const server = spawn(bin, ['serve', '--demo', '--port', '0', '--plugin', 'examples/nmf-plugin.js'], {
  cwd: folder,
  stdio: ['ignore', 'pipe', 'inherit'],
});
const exited = once(server, 'exit');
try {
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), exited]);
  const [url] = /http\S+\/graphql/.exec(line);
  for (const page of [url, new URL('/', url)])
    assert.match(await (await fetch(page, { headers: { accept: 'text/html' } })).text(), /<title>.*LatentQL/);
  assert.match(run('node', 'examples/client.js', url), /lda: .*(education|teachers|students)/);
  assert.match(
    run(
      'npx',
      'latentql',
      'fit',
      '--corpus',
      'speeches',
      '--algorithm',
      'nmf',
      '--topics',
      '4',
      '--stopping',
      '{"maxIterations": 10}',
    ),
    /Fitted "nmf"/,
  );
} finally {
  server.kill();
  await exited;
}
assert.match(run('node', 'examples/own-server.js', '.latentql'), /"speeches"/);
console.log('package: the tarball runs the demo and the examples');
