// PLSA that waits part of the way for as long as the file in GATE exists, so that a check decides when a fit ends.
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { plsa, z } from 'latentql';

export const STEPS_BEFORE_GATE = 3;
/** Fits of fewer topics pass, so that an experiment can be held with some of its runs done. */
export const LEAST_GATED_TOPICS = 3;

export default {
  ...plsa,
  name: 'gated',
  options: z.object({}),
  fit(matrix, options, context) {
    let steps = 0;
    async function report(step) {
      const isGated = options.topics >= LEAST_GATED_TOPICS && steps++ === STEPS_BEFORE_GATE;
      while (isGated && existsSync(process.env.GATE)) await setTimeout(20);
      return context.report(step);
    }
    return plsa.fit(
      matrix,
      { ...plsa.options.parse({ start: 'RANDOM' }), ...options },
      { ...context, report },
    );
  },
};
