// Compiles each src/**/NAME.kernel.ts to dist/**/NAME.wasm, unless that is newer than its sources.
import { readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const files = readdirSync('src', { recursive: true }).map((file) => join('src', file));
const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const shared = files.filter((file) => dirname(file).endsWith('assembly'));

const flags = [
  ['--enable', 'simd,threads'],
  ['--importMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
  // 112 warns that vectors cannot pass to JavaScript; only helpers take them.
  ['--disableWarning', '112'],
  ['--runtime', 'stub', '--use', 'abort=', '--noAssert', '--optimizeLevel', '3'],
].flat();

for (const source of files.filter((file) => file.endsWith('.kernel.ts'))) {
  const target = source.replace(/^src/, 'dist').replace(/\.kernel\.ts$/, '.wasm');
  if ([source, ...shared, import.meta.filename].every((file) => modified(file) < modified(target))) continue;

  const { default: asc } = await import('assemblyscript/asc');
  const { default: binaryen } = await import('assemblyscript/binaryen');
  // Kernels are written as small named helpers, and V8 does not inline WebAssembly calls.
  const inlineHelpers = {
    afterCompile(module) {
      binaryen.setAlwaysInlineMaxSize(2000);
      module.runPasses(['inlining']);
    },
  };
  const options = { stderr: process.stderr, transforms: [inlineHelpers] };
  const { error } = await asc.main([source, '--outFile', target, ...flags], options);
  if (error) throw error;
}
