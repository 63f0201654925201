/** The checks that every plugin must pass. They need no test framework. */
import assert from 'node:assert/strict';
import { decodeArtifact, encodeArtifact } from '../artifact.js';
import { messageOf } from '../errors.js';
import { columnOf, denseMatrix, dot, offsetsOf, rowOf, sum } from '../math/matrix.js';
import { permutation, seededRandom } from '../math/random.js';
import { sparseMatrix } from '../math/sparse-builder.js';
import type { PluginInput, SemanticPlugin } from './contract.js';
import {
  checkedFactors,
  fitPlugin,
  joinBatches,
  scorePlugin,
  sliceInput,
  transformBatches,
  type FitRun,
} from './host.js';
import { PluginRegistry } from './registry.js';
import { stoppingInput } from './stopping.js';

const TOPICS = 3;
const DOCUMENTS = 90;
const TERMS = 30;

/** Three groups of documents, each with its own ten terms, metadata and direction. The last document is empty. */
function groupedInput(): PluginInput {
  const random = seededRandom(7);
  const rows = Array.from({ length: DOCUMENTS }, (_, d) =>
    Array.from({ length: TERMS }, (_, w) =>
      d < DOCUMENTS - 1 && w % TOPICS === d % TOPICS ? 1 + Math.floor(4 * random()) : 0,
    ),
  );
  const texts = rows.map((counts) => {
    const tokens = counts.flatMap((count, term) => new Array<number>(count).fill(term));
    return Array.from(permutation(tokens.length, random), (place) => tokens[place]);
  });
  const values = Float32Array.from(
    rows.flatMap((counts) => counts.map((count) => count / (Math.hypot(...counts) || 1))),
  );
  return {
    ...sparseMatrix(rows),
    tokens: { offsets: offsetsOf(texts.map(({ length }) => length)), columns: Int32Array.from(texts.flat()) },
    metadata: rows.map((_, d) => ({ group: 'abc'[d % TOPICS] })),
    vectors: { rows: DOCUMENTS, columns: TERMS, values },
  };
}

const bytesOf = (data: unknown) => Buffer.concat(encodeArtifact(data));
const near = (value: number, expected: number, what: string) =>
  assert(Math.abs(value - expected) < 1e-3, `${what} is ${value}`);

/** Named checks of `plugin`, each of which rejects if the plugin fails it. `options` are those it requires. */
export function conformanceChecks(
  plugin: SemanticPlugin,
  options: Record<string, unknown> = {},
): { name: string; run(): Promise<void> }[] {
  const matrix = groupedInput();
  const builtIn = new PluginRegistry().list().includes(plugin);
  // The registry refuses what is no plugin at all, and says which member is missing.
  const chosen = new PluginRegistry(builtIn ? [] : [plugin]).choose({ [plugin.name]: options }).options;
  const fit = (run: Partial<FitRun> = {}) =>
    fitPlugin(
      plugin,
      matrix,
      { ...chosen, topics: TOPICS },
      { threads: 1, stopping: stoppingInput.parse({}), ...run },
    );
  const transform = (state: unknown, rows = matrix) => {
    const topics = plugin.factors(state).strengths.length;
    return joinBatches(transformBatches(plugin, state, rows, topics, { threads: 1 }), rows.rows, topics);
  };

  const checks: Record<string, () => Promise<void>> = {
    async 'gives finite factors of the right shapes'() {
      await checkedFactors(plugin, (await fit()).state, matrix, TOPICS);
    },
    async 'leaves its input unchanged'() {
      await transform((await fit()).state);
      assert(bytesOf(matrix).equals(bytesOf(groupedInput())), 'the matrix changed');
    },
    async 'gives the same bits on any number of threads'() {
      assert(
        bytesOf((await fit()).state).equals(bytesOf((await fit({ threads: 3 })).state)),
        'the states differ',
      );
    },
    async 'answers alike after its state is stored and loaded'() {
      const { state } = await fit();
      assert(
        bytesOf(await transform(decodeArtifact(bytesOf(state)))).equals(bytesOf(await transform(state))),
        'the mixtures differ',
      );
    },
    async 'transforms a document alike alone and in a batch'() {
      const { state } = await fit();
      const batch = await transform(state);
      for (const row of [0, 41, DOCUMENTS - 1]) {
        assert.deepEqual(
          [...(await transform(state, sliceInput(matrix, row, row + 1))).values],
          [...rowOf(batch, row)],
        );
      }
    },
    async 'puts documents with the same terms closer than documents with none in common'() {
      const mixtures = await transform((await fit()).state);
      const a = rowOf(mixtures, 0);
      const like = rowOf(mixtures, TOPICS);
      const unlike = rowOf(mixtures, 1);
      const cosine = (b: Float32Array) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
      assert(cosine(like) > cosine(unlike) + 0.2, `the cosines are ${cosine(like)} and ${cosine(unlike)}`);
    },
    async 'scores documents'() {
      const scores = await scorePlugin(plugin, (await fit()).state, matrix, { threads: 1 });
      assert(
        scores.some(({ value }) => value !== null),
        'there is no score',
      );
    },
    async 'reports its iterations, so that it can be cancelled'() {
      const controller = new AbortController();
      await assert.rejects(fit({ signal: controller.signal, onStep: () => controller.abort() }), {
        name: 'AbortError',
      });
    },
    async 'stops when told to'() {
      const { trace } = await fit({ stopping: stoppingInput.parse({ rule: 'FIXED', maxIterations: 4 }) });
      assert(trace.steps.filter(({ logLikelihood }) => logLikelihood !== null).length <= 4, 'it ran on');
    },
  };
  if (plugin.capabilities.probabilistic) {
    checks['gives probabilities that sum to 1'] = async () => {
      const { state } = await fit();
      const { terms, strengths } = plugin.factors(state);
      near(sum(strengths), 1, 'the sum of the strengths');
      near(sum(columnOf(terms, 0)), 1, "the sum of a topic's terms");
      near(sum(rowOf(await transform(state), 0)), 1, 'the sum of a mixture');
    };
  }
  if (plugin.fromFactors) {
    checks['makes a state with the factors that it is given'] = async () => {
      const { state } = await fit();
      const factors = plugin.factors(state);
      const topics = factors.strengths.length;
      const unchanged = denseMatrix(topics, topics);
      for (let topic = 0; topic < topics; topic++) rowOf(unchanged, topic)[topic] = 1;
      const { terms } = plugin.factors(plugin.fromFactors!(factors, state, unchanged));
      terms.values.forEach((value, i) => near(value, factors.terms.values[i], "a term's weight"));
    };
  }
  return Object.entries(checks).map(([name, run]) => ({ name, run }));
}

/** Runs all the checks, and rejects with a list of those that failed. */
export async function checkPlugin(plugin: SemanticPlugin, options?: Record<string, unknown>): Promise<void> {
  const failures: string[] = [];
  for (const { name, run } of conformanceChecks(plugin, options)) {
    await run().catch((error: unknown) => failures.push(`  ${name}: ${messageOf(error)}`));
  }
  if (failures.length > 0)
    throw new Error(`The plugin ${plugin.name} fails these checks:\n${failures.join('\n')}`);
}
