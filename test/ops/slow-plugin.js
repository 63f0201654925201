import { setTimeout } from 'node:timers/promises';
import { plsa, z } from 'latentql';

export default {
  ...plsa,
  name: 'slow',
  options: z.object({
    pause: z.int().default(0).describe('Milliseconds to rest after each iteration.'),
    fatal: z.boolean().default(false).describe('Ends its whole process, as running out of memory would.'),
  }),
  fit(matrix, { pause, fatal, ...options }, context) {
    if (fatal) process.kill(process.pid, 'SIGKILL');
    const report = async (step) => (await setTimeout(pause), context.report(step));
    return plsa.fit(matrix, { ...plsa.options.parse({}), ...options }, { ...context, report });
  },
};
