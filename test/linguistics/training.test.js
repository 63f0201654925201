import fc from 'fast-check';
import { annotate } from '#dist/linguistics/reader';
import { trainAnnotator, TrainedAnnotator } from '#dist/linguistics/training/annotator';
import { mentionsOf } from '#dist/linguistics/training/entity-labels';
import { expect as expectation, forward, viterbi } from '#dist/linguistics/training/hmm';
import { predictor } from '#dist/linguistics/training/ngrams';

const jsonLines = (records) => ({
  data: records.map((record) => JSON.stringify(record)).join('\n'),
  format: 'JSON_LINES',
});
const total = (values) => values.reduce((a, b) => a + b, 0);
const conllu = (...sentences) =>
  sentences
    .map((sentence) =>
      sentence
        .split(' ')
        .map((pair, i) =>
          [i + 1, pair.split('/')[0], '_', pair.split('/')[1], `x${pair.split('/')[1]}`, ...'_____'].join(
            '\t',
          ),
        )
        .join('\n'),
    )
    .join('\n\n');

describe('a hidden Markov model', () => {
  const weights = (length) =>
    fc
      .array(fc.double({ min: 0.01, max: 1, noNaN: true }), { minLength: length, maxLength: length })
      .map((values) => Float64Array.from(values));
  const models = fc.integer({ min: 1, max: 3 }).chain((size) =>
    fc.record({
      start: weights(size),
      transitions: weights(size * (size + 1)),
      emissions: fc.array(weights(size), { minLength: 1, maxLength: 5 }),
    }),
  );

  /** Every state sequence with its probability. */
  function enumerate({ start, transitions, emissions }) {
    const size = start.length;
    const paths = emissions.reduce(
      (shorter) => shorter.flatMap((path) => [...start.keys()].map((state) => [...path, state])),
      [[]],
    );
    const probabilityOf = (path) =>
      path.reduce(
        (product, state, t) =>
          product * emissions[t][state] * transitions[state * (size + 1) + (path[t + 1] ?? size)],
        start[path[0]],
      );
    return paths.map((path) => ({ path, probability: probabilityOf(path) }));
  }

  test('agrees with enumeration on Viterbi, the forward probability and the expected counts', () => {
    const property = fc.property(models, (model) => {
      const [all, size] = [enumerate(model), model.start.length];
      const sum = total(all.map(({ probability }) => probability));
      const most = Math.max(...all.map(({ probability }) => probability));
      const mean = (valueOf) =>
        total(all.map(({ path, probability }) => (valueOf(path) * probability) / sum));

      const best = viterbi(model, model.emissions);
      expect(best.logProbability).toBeCloseTo(Math.log(most), 9);
      expect(all.find(({ path }) => `${path}` === `${best.states}`).probability / most).toBeCloseTo(1, 9);
      expect(forward(model, model.emissions).logProbability).toBeCloseTo(Math.log(sum), 9);

      const counts = { start: new Float64Array(size), transitions: new Float64Array(size * (size + 1)) };
      expectation(model, model.emissions, counts).posteriors.forEach((posterior, t) =>
        posterior.forEach((share, state) =>
          expect(share).toBeCloseTo(
            mean((path) => path[t] === state),
            9,
          ),
        ),
      );
      counts.transitions.forEach((count, at) =>
        expect(count).toBeCloseTo(
          mean((path) => path.filter((state, t) => state * (size + 1) + (path[t + 1] ?? size) === at).length),
          9,
        ),
      );
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  const treebank = `# a comment\n1-2\tcannot${'\t_'.repeat(8)}\n${conllu('we/PRON can/AUX fish/VERB', 'the/DET can/NOUN rusts/VERB', 'the/DET fish/NOUN swims/VERB')}`;

  test('tags by context, from either column of CoNLL-U', async () => {
    const tagger = await trainAnnotator({ algorithm: { hmm: {} }, data: treebank, format: 'CONLLU' });
    const { tokens } = await annotate('the can swims', { annotators: [tagger] });
    expect(tokens.map(({ partOfSpeech }) => partOfSpeech)).toEqual(['DET', 'NOUN', 'VERB']);
    const fine = await trainAnnotator({ algorithm: { hmm: {} }, data: treebank, format: 'CONLLU_XPOS' });
    expect((await annotate('we can fish', { annotators: [fine] })).tokens.map(({ label }) => label)).toEqual([
      'xPRON',
      'xAUX',
      'xVERB',
    ]);
    const [usual, odd] = await Promise.all(
      ['the fish swims', 'swims fish the'].map((text) => tagger.likelihood(text)),
    );
    expect(usual.logProbability).toBeGreaterThan(odd.logProbability);
  });

  test('finds word classes without labels, as Baum-Welch raises the likelihood', async () => {
    const lines = ['a', 'the', 'one'].flatMap((article) =>
      ['cat', 'dog', 'hen'].map((noun) => `${article} ${noun} ${article} ${noun}`),
    );
    const tagger = await trainAnnotator({
      algorithm: { hmm: { states: 2, iterations: 30 } },
      data: lines.join('\n'),
      format: 'TEXT',
    });
    const { trace } = tagger.data.state;
    trace.slice(1).forEach((value, i) => expect(value).toBeGreaterThan(trace[i] - 1e-3));
    const [first, second, third, fourth] = tagger.skills.tag(['one', 'cat', 'a', 'hen']);
    expect([third, fourth]).toEqual([first, second]);
    expect(first).not.toBe(second);
  });
});

describe('an entity tagger', () => {
  const bio = (...parts) =>
    parts
      .flatMap(([tokens, type]) =>
        tokens.map((token, i) => `${token} ${type ? `${i ? 'I' : 'B'}-${type}` : 'O'}`),
      )
      .join('\n');
  const drugs = ['aspirin', 'folic acid', 'insulin', 'vitamin c', 'codeine', 'zinc oxide'];
  const data = drugs
    .flatMap((drug) => [
      bio([['she', 'takes']], [drug.split(' '), 'DRUG'], [['daily']]),
      bio([['she', 'walks', 'home', 'daily']]),
    ])
    .join('\n\n');

  test('finds unseen names by their context, the same after saving and for the same seed', async () => {
    const input = { algorithm: { entities: {} }, data, format: 'BIO' };
    const saved = (await trainAnnotator(input)).save();
    expect(Buffer.compare(saved, (await trainAnnotator(input)).save())).toBe(0);
    const tagger = TrainedAnnotator.load(saved);
    expect((await annotate('He takes warfarin daily', { annotators: [tagger] })).entities).toEqual([
      { text: 'warfarin', type: 'DRUG', start: 9, end: 17 },
    ]);
    const half = `${bio([['she', 'takes']], [['insulin'], 'DRUG'], [['daily']])}\n\n${bio([['she', 'walks']], [['home'], 'DRUG'], [['daily']])}`;
    expect((await tagger.evaluate({ data: half, format: 'BIO' })).map(({ value }) => value)).toEqual([
      1,
      0.5,
      2 / 3,
    ]);
  });

  test('reads Chinese by character, and keeps the exact bounds of a name', async () => {
    const data = ['张三', '李四', '王小明', '赵六']
      .map((name) => bio([[...'我见到']], [[...name], 'PER'], [[...'了。']]))
      .join('\n\n');
    const tagger = await trainAnnotator({ algorithm: { entities: {} }, data, format: 'BIO' });
    expect((await annotate('我见到王小明了。', { annotators: [tagger] })).entities).toEqual([
      { text: '王小明', type: 'PERSON', start: 3, end: 6 },
    ]);
  });

  test('takes IOB1, IOB2 and BIOES alike', () => {
    const spans = [
      { from: 0, to: 2, type: 'X' },
      { from: 2, to: 3, type: 'X' },
    ];
    for (const labels of ['I-X I-X B-X O', 'B-X I-X B-X O', 'B-X E-X S-X O'])
      expect(mentionsOf(labels.split(' '))).toEqual(spans);
  });
});

test('a sense classifier labels any inflection of its words', async () => {
  const examples = [
    { word: 'bank', sense: 'shore', text: 'We fished from the bank of the river' },
    { word: 'bank', sense: 'shore', text: 'Reeds line the muddy river banks', position: 5 },
    { word: 'bank', sense: 'lender', text: 'The bank refused my loan' },
    { word: 'bank', sense: 'lender', text: 'Banks charge interest on a loan' },
  ];
  const annotators = [await trainAnnotator({ algorithm: { senses: {} }, ...jsonLines(examples) })];
  const sensesOf = async (text) =>
    (await annotate(text, { annotators })).senses.map(({ text, sense }) => [text, sense]);
  expect(await sensesOf('Two banks offered a loan')).toEqual([['banks', 'lender']]);
  expect(await sensesOf('A muddy bank of a river')).toEqual([['bank', 'shore']]);
});

describe('a language model', () => {
  test('has the probabilities of Kneser-Ney', async () => {
    const model = await trainAnnotator({
      algorithm: { languageModel: { order: 2 } },
      data: 'x y\nx y\nx z',
      format: 'TEXT',
    });
    // Bigrams: 2 seen once and 2 twice, so D = 1/3. Words follow 1, 1, 1 and 2 distinct words, so D = 3/5.
    const unigram = (1 - 0.6 + (0.6 * 4) / 5) / 5;
    expect(model.nextWords('x', 1)).toEqual([
      { word: 'y', probability: expect.closeTo((2 - 1 / 3 + (2 / 3) * unigram) / 3, 12) },
    ]);
  });

  test('gives probabilities that sum to 1 after any history', async () => {
    const sentences = fc.array(fc.constantFrom(...'wxyz'), { minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(
      fc.array(sentences, { minLength: 1 }),
      sentences,
      fc.integer({ min: 1, max: 5 }),
      async (corpus, history, order) => {
        const { data, skills } = await trainAnnotator({
          algorithm: { languageModel: { order } },
          ...jsonLines(corpus.map((tokens) => ({ tokens }))),
        });
        const words = [0, ...history.map((word) => Math.max(1, data.state.words.indexOf(word)))];
        const predict = predictor(data.state, words);
        expect(total(data.state.words.map((_, word) => predict(word)))).toBeCloseTo(1, 12);
        expect(skills.logProbability(['unheard', 'of'])).toBeGreaterThan(-Infinity);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

test.each([
  ['hmm', 'CONLLU', `${conllu('a/DET')}\n2\tcat\tNOUN`, /^Line 2 .*10 columns/],
  ['hmm', 'CONLLU', conllu('a/DET cat/_'), /^Line 2 .*labels/],
  ['hmm', 'JSON_LINES', '\n{"tokens": ["a", "b"], "labels": ["X"]}', /^Line 2 .*one label for each token/],
  ['entities', 'BIO', 'a O\r\n\r\nb O\r\nc PERSON', /^Line 4 .*"PERSON"/],
  ['entities', 'BIO', 'a O\nlonely', /^Line 2 .*a token and a label/],
  [
    'senses',
    'JSON_LINES',
    '{"word": "a", "sense": "s", "text": "a b", "position": 2}',
    /^Line 1 .*position is 2/,
  ],
  [
    'sentiment',
    'JSON_LINES',
    '{"text": "a", "label": "positive"}\n{"text": "b", "label": "meh"}',
    /^Line 2 .*"meh"/,
  ],
  ['sentiment', 'JSON_LINES', '{"text": "a", "label": "positive"}', /Every example is positive/],
  ['languageModel', 'JSON_LINES', 'null', /^Line 1 /],
  ['languageModel', 'TEXT', ' \n', /no examples/],
])('%s refuses the %s data %j', async (algorithm, format, data, message) => {
  await expect(trainAnnotator({ algorithm: { [algorithm]: {} }, data, format })).rejects.toThrow(message);
});

test('training takes exactly one algorithm, and stops when aborted', async () => {
  const data = { data: 'a b', format: 'TEXT' };
  await expect(trainAnnotator({ algorithm: { hmm: {}, senses: {} }, ...data })).rejects.toThrow(
    /names 2 algorithms/,
  );
  await expect(
    trainAnnotator({ algorithm: { languageModel: {} }, ...data }, { signal: AbortSignal.abort() }),
  ).rejects.toMatchObject({ name: 'AbortError' });
});
