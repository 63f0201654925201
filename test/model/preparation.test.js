import fc from 'fast-check';
import { fit, leadingTopics, SearchIndex, TopicModel } from 'latentql';
import { seededRandom } from '#dist/math/random';
import { cutPassages } from '#dist/model/passages';
import { copyGroups, findRepetition } from '#dist/model/repetition';
import { sameText, sketchOf } from '#dist/model/sketch';
import { plantedTexts, plantedTopicOf } from '../support/corpora.js';

const one = { threads: 1 };
const lda = (topics) => ({ algorithm: { lda: { topics } } });
const posts = plantedTexts().map((text) => `${text}.`);
const article = plantedTexts({ topics: 1, documents: 1, length: 200, words: 60, seed: 9 })[0].replaceAll(
  't0',
  't9',
);
const FOOTER =
  'This message is confidential. If you are not its intended reader, please delete it and tell the sender.';

const codes = (remarks) => remarks.map(({ code }) => code);
const subjects = (model) =>
  Array.from(
    { length: model.topicCount },
    (_, topic) => new Set(model.terms(topic, 8).map(({ term }) => plantedTopicOf(term))),
  );
/** The planted topics that a model has found, each unmixed. */
const found = (model) =>
  subjects(model)
    .flatMap((set) => (set.size === 1 ? [...set] : []))
    .sort();

function edited(text, share, seed) {
  const random = seededRandom(seed);
  return text.replace(/\S+/g, (word) => (random() < share ? `changed${seed}` : word));
}

describe('passages', () => {
  const piece = fc.constantFrom(
    'word ',
    'End. ',
    '\n',
    '\n\n',
    '“Quoted” ',
    '主题',
    '模型。',
    '😀',
    '(',
    ' ',
    '𠀀',
  );

  test('hold all of a text in order, and never split a character', () => {
    const covers = (pieces) => {
      const text = pieces.join('');
      const passages = cutPassages(text, 10).map(({ start, end }) => text.slice(start, end));
      expect(passages.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
      expect(passages.every((passage) => passage.isWellFormed())).toBe(true);
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 200, size: 'max' }), covers), { seed: 1 });
  });

  test.each([
    ['English', 'The farmers, who had waited since\nMay, were paid $3.5 million at last. ', /^The.*last\.$/s],
    ['Chinese', '农民们等了很久，终于在五月拿到了这笔补贴。', /^农民.*补贴。$/],
  ])('end with a sentence in %s', (_, sentence, whole) => {
    const text = sentence.repeat(60).trim();
    const passages = cutPassages(text).map(({ start, end }) => text.slice(start, end));
    expect(passages.length).toBeGreaterThan(3);
    for (const passage of passages) expect(passage).toMatch(whole);
  });

  // Every speech has a part on each subject, so that whole speeches cannot tell the subjects apart.
  const parts = plantedTexts({ documents: 80, length: 300, purity: 1 });
  const speeches = Array.from({ length: 20 }, (_, i) => parts.slice(4 * i, 4 * i + 4).join('.\n\n'));

  test('find the subjects inside long documents, which keep one mixture each', async () => {
    const model = await fit(speeches, lda(4), one);
    expect(found(model)).toEqual([0, 1, 2, 3]);
    expect(model.report).toMatchObject({ documents: 20, texts: 160 });
    expect(codes(model.report.notes)).toContain('CUT_INTO_PASSAGES');
    const [{ vector }] = await model.transform([speeches[0]], one);
    for (const weight of vector) expect(weight).toBeCloseTo(0.25, 1);
  });

  test('can be turned off, and are not cut from posts among which one is long', async () => {
    expect((await fit(speeches, { ...lda(4), passageWords: 0 }, one)).report.texts).toBe(20);
    expect((await fit([...posts, speeches[0]], lda(4), one)).report.texts).toBe(201);
  });
});

describe('copies', () => {
  const copies = Array.from({ length: 30 }, (_, i) => `Reprint ${i}. ${edited(article, 0.01, i + 1)}.`);

  test('are the same text whatever its case, punctuation and small edits', () => {
    const same = (a, b) => sameText(sketchOf(a), sketchOf(b));
    expect(same('Too expensive!', 'too  expensive')).toBe(true);
    expect(same('Too expensive!', 'Too slow!')).toBe(false);
    expect(same(article, edited(article, 0.02, 1))).toBe(true);
    expect(same(article, edited(article, 0.4, 1))).toBe(false);
  });

  test('are found in one group, and a short answer that many gave is none', async () => {
    const repetition = await findRepetition([
      ...posts,
      ...copies,
      ...Array(40).fill('The price is far too high.'),
    ]);
    expect(copyGroups(repetition)).toEqual([copies.map((_, i) => posts.length + i)]);
    expect(repetition.boilerplate).toEqual([]);
  });

  test('shape a fit as one document does, and still have mixtures', async () => {
    const model = await fit([...posts, ...copies], lda(4), one);
    expect(found(model)).toEqual([0, 1, 2, 3]);
    expect(model.factors).toEqual((await fit([...posts, copies[0]], lda(4), one)).factors);
    expect(model.report).toMatchObject({ documents: 230, texts: 201 });
    expect(codes(model.report.warnings)).toContain('MANY_DUPLICATES');
    expect(codes(model.report.notes)).toContain('COPIES_LEFT_OUT');
  });

  test('make a topic if they are kept, and the report says which', async () => {
    const model = await fit([...posts, ...Array(30).fill(article)], { ...lda(5), keepCopies: true }, one);
    const { topic } = model.report.warnings.find(({ code }) => code === 'TOPIC_OF_ONE_TEXT');
    expect(plantedTopicOf(model.terms(topic, 1)[0].term)).toBe(9);
  });
});

describe('boilerplate', () => {
  const mail = posts.map((text, i) => (i % 3 === 0 ? `${text}\n${FOOTER}\nTicket ${i}` : text));

  test('is listed by sentence, and short texts that share it are no copies', async () => {
    const short = plantedTexts({ length: 5 }).map((text) => `${text}. ${FOOTER} ${article}`);
    expect(copyGroups(await findRepetition(short))).toEqual([]);
    expect((await findRepetition(mail)).boilerplate).toMatchObject([
      { text: 'This message is confidential.', documentCount: 67 },
      {
        text: 'If you are not its intended reader, please delete it and tell the sender.',
        documentCount: 67,
      },
    ]);
  });

  test('is found where it follows a text with no full stop, and as a notice at the top or in the middle', async () => {
    const notice = 'Subscribe to our newsletter for offers every day.';
    const listed = async (texts) =>
      (await findRepetition(texts)).boilerplate.map(({ text, documentCount }) => [text, documentCount]);
    expect(await listed(posts.map((text, i) => `${i % 4 ? text.slice(0, -1) : text} ${notice}`))).toEqual([
      [notice, 200],
    ]);
    expect(await listed(posts.map((text, i) => `${text} ${notice} ${posts.at(-i)}`))).toEqual([
      [notice, 200],
    ]);
    expect(await listed(posts.map((text) => `Copyright Acme. No copying.\n${text}`))).toHaveLength(2);
    expect(await listed(posts.map((text) => `Re: a shared title\n${text}`))).toEqual([]);
  });

  test('is not an article that is reprinted with a line of its own', async () => {
    const reprints = plantedTexts({ documents: 30, length: 12 }).map((line) => `${line}. ${article}.`);
    const repetition = await findRepetition([...posts, ...reprints]);
    expect([repetition.boilerplate, copyGroups(repetition).map(({ length }) => length)]).toEqual([[], [30]]);
  });

  test('is not a sentence that people give alone, first or last', async () => {
    const answer = 'The delivery took much longer than I had been told it would.';
    const answers = posts.map((text, i) => [answer, `${answer} ${text}`, `${text} ${answer}`, text][i % 4]);
    expect((await findRepetition(answers)).boilerplate).toEqual([]);
  });

  test('is not a sentence that ends some short answers, unless it has a line to itself', async () => {
    const short = plantedTexts({ length: 8 });
    const listed = async (ending) => {
      const answers = short.map((text, i) => (i % 5 === 0 ? text + ending : text));
      return (await findRepetition(answers)).boilerplate.map(({ text }) => text);
    };
    expect(await listed('. The parcel came late.')).toEqual([]);
    expect(await listed('. It took much longer than I had been told it would.')).toEqual([]);
    expect(await listed('.\nSent from my phone')).toEqual(['Sent from my phone']);
  });

  test('makes no topic and moves no mixture, also after a model is saved', async () => {
    const letter = 'please delete the message and tell the sender';
    const model = TopicModel.load((await fit([...mail, letter, `${letter} now`], lda(4), one)).save());
    expect(found(model)).toEqual([0, 1, 2, 3]);
    const [bare, signed] = await model.transform([posts[1], `${posts[1]} ${FOOTER}`], one);
    expect(signed.vector).toEqual(bare.vector);
    expect(leadingTopics(bare.vector, 1)).toHaveLength(1);
    // It can still be searched for.
    const index = await SearchIndex.build(model, [{ key: 'a', text: mail[0] }]);
    expect(await index.search('confidential', { method: 'BM25' })).toHaveLength(1);
    const kept = await fit(mail, { ...lda(4), keepBoilerplate: true }, one);
    expect(kept.data.vocabulary.words).toContain('confidential');
  });
});

describe('the report', () => {
  test('has no warning on a sound fit, and notes what was chosen', async () => {
    const { report } = await fit(posts, { algorithm: { lda: {} } }, one);
    expect(report.warnings).toEqual([]);
    expect(codes(report.notes)).toContain('TOPICS_CHOSEN');
  });

  test.each([
    ['MANY_EMPTY_DOCUMENTS', [...posts, ...Array(20).fill('-')], {}],
    [
      'MANY_DUPLICATES',
      Array(2)
        .fill(plantedTexts({ length: 8 }))
        .flat(),
      {},
    ],
    ['NOT_CONVERGED', posts, { stopping: { maxIterations: 3 } }],
    ['OTHER_VERSION', posts, { version: '0.0.1' }],
  ])('warns of %s', async (code, texts, input) => {
    expect(codes((await fit(texts, { ...lda(4), ...input }, one)).report.warnings)).toEqual([code]);
  });
});

test('a sample is drawn from a source that is read in pages', async () => {
  async function* pages() {
    for (let from = 0; from < posts.length; from += 7) yield posts.slice(from, from + 7);
  }
  const input = { ...lda(4), sampleSize: 80 };
  const model = await fit(pages, input, one);
  expect(model.report.documents).toBe(80);
  expect(model.factors).toEqual((await fit(posts, input, one)).factors);
});
