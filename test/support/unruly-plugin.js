import { plsa, z } from 'latentql';

export default {
  ...plsa,
  name: 'unruly',
  options: z.object({ vice: z.enum(['THROW', 'NAN', 'SPIN', 'EXIT']).describe('How it goes wrong.') }),
  async fit(matrix, { vice, ...options }, context) {
    if (vice === 'THROW') throw new Error('out of ideas');
    if (vice === 'EXIT') process.exit();
    await context.report({ residual: 1 });
    while (vice === 'SPIN') Math.random();
    const state = await plsa.fit(matrix, { ...options, tempering: 1 }, context);
    state.terms.values[3] = NaN;
    return state;
  },
};
