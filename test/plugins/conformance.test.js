import { checkPlugin, clusters, conformanceChecks, lda, lsa, plsa } from 'latentql';
import nmf from '../../examples/nmf-plugin.js';

describe.each([lsa, plsa, lda, clusters, nmf])('$name', (plugin) => {
  test.each(conformanceChecks(plugin))('$name', ({ run }) => expect(run()).resolves.toBeUndefined());
});

test('the suite catches a plugin whose answers depend on the batch', async () => {
  const transform = async (state, matrix) => {
    const result = await nmf.transform(state, matrix);
    return { ...result, values: result.values.map((value) => value / matrix.rows) };
  };
  await expect(checkPlugin({ ...nmf, transform })).rejects.toThrow(/alone and in a batch/);
});
