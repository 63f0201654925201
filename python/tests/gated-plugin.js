// A plugin that the client has never heard of. Its fit lasts until a file appears, so tests need no timing.
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { definePlugin, z } from 'latentql';
import nmf from '../../examples/nmf-plugin.js';

export default definePlugin({
  ...nmf,
  name: 'gated',
  options: nmf.options.extend({ gateFile: z.string().describe('The file to wait for.') }),
  async fit(matrix, options, context) {
    while (!existsSync(options.gateFile)) await setTimeout(10);
    return nmf.fit(matrix, options, context);
  },
});
