// Fits one plugin to the matrix in a folder, in a process of its own, so that its peak memory can be read.
import { readFileSync, writeFileSync } from 'node:fs';
import { fitPlugin } from '#dist/plugins/host';
import { PluginRegistry } from '#dist/plugins/registry';
import { stoppingInput } from '#dist/plugins/stopping';
import { residentMegabytes, timed } from './measure.js';

const { folder, columns, algorithm, stopping = {}, threads } = JSON.parse(process.argv[2]);
const { plugin, options } = new PluginRegistry().choose(algorithm);
const read = (Type, name) => new Type(readFileSync(`${folder}/${name}`).buffer);
const [offsets, indices] = ['offsets', 'indices'].map((name) => read(Int32Array, name));
const matrix = {
  rows: offsets.length - 1,
  columns,
  offsets,
  indices,
  values: read(Float32Array, plugin.defaultWeighting),
};

// A child inherits the peak of its parent, so Linux is told to start it afresh.
writeFileSync('/proc/self/clear_refs', '5');
const before = residentMegabytes(process.pid);
const { result, seconds } = await timed(() =>
  fitPlugin(plugin, matrix, options, { threads, stopping: stoppingInput.parse(stopping) }),
);
const { strengths } = plugin.factors(result.state);
const megabytes = residentMegabytes(process.pid, 'VmHWM') - before;
console.log(JSON.stringify({ seconds, megabytes, values: [...strengths], steps: result.trace.steps }));
