import fc from 'fast-check';
import { encodeArtifact } from '#dist/artifact';
import { scoreTagger } from '#dist/evaluation/tagging';
import { fitTagger } from '#dist/tagging/fit';
import { tagMethod } from '#dist/tagging/options';
import { Tagger } from '#dist/tagging/tagger';
import { fit } from 'latentql';
import { generated, kitchen, tagsOf } from './questions.js';

const methods = tagMethod.options;
const voting = methods.filter((method) => method !== 'KEYWORDS');
const quick = { stopping: { maxIterations: 20 } };

describe('on a tiny corpus', () => {
  let tagger;
  beforeEach(async () => (tagger = await fitTagger(kitchen)));

  test.each(voting)('%s finds the tag and says why', async (method) => {
    const [best] = await tagger.suggest('Which whetstones for my cleaver?', { method });
    expect(best.tag).toBe('knives');
    expect(best.evidence.map(({ key }) => key).sort()).toEqual(['k3', 'k4']);
    expect(best.terms.toSorted()).toEqual(['cleaver', 'whetstones']);
    expect(tagsOf(await tagger.suggest('煮餃子', { method }))[0]).toBe('饺子');
  });

  test('KEYWORDS finds the names of tags, also one that no text holds', async () => {
    const found = await tagger.suggest({ title: 'Coffee', text: 'with cakes' }, { method: 'KEYWORDS' });
    expect(tagsOf(found)).toEqual(['coffee', 'cake']);
  });

  test.each(methods)('%s suggests nothing for a text with no known word', async (method) => {
    const texts = ['', 'the of and', 'zyzzyva quokka', '?!', '电脑'];
    expect(await tagger.suggestAll(texts, { method })).toEqual(texts.map(() => []));
  });

  test.each(voting)('%s counts a new document at once, with its new words and tag', async (method) => {
    await tagger.learn([{ key: 'new', text: 'Kombucha scoby grows mould', tags: ['fermentation'] }]);
    const [best] = await tagger.suggest('mould on a scoby', { method });
    expect(best).toMatchObject({ tag: 'fermentation', evidence: [{ key: 'new' }] });
    tagger.forget(['new']);
    expect(await tagger.suggest('mould on a scoby', { method })).toEqual([]);
  });

  test('a changed document counts as it is now, and one without tags not at all', async () => {
    await tagger.learn([
      { ...kitchen[3], tags: ['sharpening'] },
      { ...kitchen[5], tags: [] },
    ]);
    expect(tagger.documentCount).toBe(kitchen.length - 1);
    expect(tagsOf(await tagger.suggest(kitchen[3]))[0]).toBe('sharpening');
    for (const method of methods)
      expect(tagsOf(await tagger.suggest('espresso coffee', { method }))).not.toContain('coffee');
  });

  test('a saved tagger keeps its feedback', async () => {
    await tagger.learn([{ key: 'new', text: 'A steel wok shows rust', tags: ['wok'] }]);
    tagger.forget(['k4']);
    const loaded = await Tagger.load(tagger.save());
    expect(await loaded.suggest('rust on steel')).toEqual(await tagger.suggest('rust on steel'));
  });

  test.each(['lsa', 'plsa'])('its topics can come from %s', async (plugin) => {
    const other = await fitTagger(kitchen, { algorithm: { [plugin]: {} }, topicWeight: 1 });
    expect(other.model.plugin.name).toBe(plugin);
    expect(tagsOf(await other.suggest('espresso beans', { method: 'TOPIC_NEIGHBOURS' }))[0]).toBe('coffee');
  });

  test('any tagged text can be learned, down to a single document', async () => {
    const word = fc.constantFrom('oven', 'loaf', 'steel', 'C++', '米饭', '__proto__');
    const text = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(' '));
    const documents = fc.array(fc.record({ text, tags: fc.array(word, { minLength: 1, maxLength: 2 }) }), {
      minLength: 1,
      maxLength: 4,
    });
    const property = fc.asyncProperty(documents, async (corpus) => {
      const suggestions = await (await fitTagger(corpus, quick)).suggest(corpus[0].text, { first: 10 });
      expect(tagsOf(suggestions)).toEqual(expect.arrayContaining(corpus[0].tags));
      for (const { score } of suggestions) expect(score > 0 && score < 1).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

test('TFIDF_NEIGHBOURS is a vote by squared cosine', async () => {
  const documents = [
    { text: 'a b', tags: ['x'] },
    { text: 'a c', tags: ['x', 'y'] },
    { text: 'c d', tags: ['z'] },
  ];
  const tagger = await fitTagger(documents, {
    method: 'TFIDF_NEIGHBOURS',
    pipeline: { preset: 'PRETOKENIZED' },
  });
  // Terms in two documents weigh ln(4/2), and the others ln(4/1), which is twice as much.
  const [first, second] = [1 / Math.sqrt(5), 1 / Math.sqrt(2)];
  const [x, y, ...rest] = await tagger.suggest('a');
  expect([x.tag, x.score, y.tag, rest]).toEqual(['x', 1, 'y', []]);
  expect(y.score).toBeCloseTo(second ** 2 / (first ** 2 + second ** 2), 6);
  expect(x.evidence).toEqual([
    { key: '1', similarity: expect.closeTo(second, 6) },
    { key: '0', similarity: expect.closeTo(first, 6) },
  ]);
});

describe('on generated questions', () => {
  const [training, unseen] = [generated(1500, 1), generated(250, 2)];
  let tagger;
  beforeAll(async () => (tagger = await fitTagger(training, quick, { threads: 1 })), 60_000);

  test('the learned ranker beats the votes', async () => {
    const scores = await scoreTagger(tagger, unseen, { cutoffs: [5] });
    const recall = (name) =>
      scores.find(({ method, metric }) => method === name && metric === 'RECALL_AT_5').value;
    expect(recall('LEARNED')).toBeGreaterThan(recall('TOPIC_NEIGHBOURS') + 0.03);
    expect(recall('LEARNED')).toBeGreaterThan(recall('TFIDF_NEIGHBOURS') + 0.03);
  }, 60_000);

  test('tags apply about as often as their scores say', async () => {
    const answers = await tagger.suggestAll(unseen, { first: 20 });
    const bands = [0, 1, 2].map(() => ({ count: 0, surplus: 0 }));
    answers.forEach((answer, i) => {
      for (const { tag, score } of answer) {
        const band = bands[Math.floor(3 * score)];
        band.count++;
        band.surplus += score - Number(unseen[i].tags.includes(tag));
      }
    });
    for (const { count, surplus } of bands) expect(Math.abs(surplus / count)).toBeLessThan(0.1);
  }, 60_000);

  test('a threshold cuts the same list short, and a batch changes nothing', async () => {
    const answers = await tagger.suggestAll(unseen.slice(0, 20));
    for (const [i, answer] of answers.entries()) {
      expect(await tagger.suggest(unseen[i], { threshold: 0.4 })).toEqual(
        answer.filter(({ score }) => score >= 0.4),
      );
    }
  });

  test('a correction outweighs what was fitted', async () => {
    const copy = await Tagger.load(tagger.save());
    await copy.learn([
      { ...training[0], tags: ['corrected'] },
      { ...unseen[0], key: 'late', tags: ['brand-new'] },
    ]);
    expect(tagsOf(await copy.suggest(training[0]))[0]).toBe('corrected');
    expect(tagsOf(await copy.suggest(unseen[0]))[0]).toBe('brand-new');
  });

  test('the same documents give the same bits, in pages and on any threads', async () => {
    async function* pages() {
      yield* [training.slice(0, 700), training.slice(700)];
    }
    const again = await fitTagger(pages(), quick, { threads: 2 });
    // The trace holds timings.
    const bits = ({ data }) => Buffer.concat(encodeArtifact({ ...data, model: data.model.state }));
    expect(bits(again).equals(bits(tagger))).toBe(true);
  }, 60_000);
});

test.each([
  ['EMPTY_CORPUS', [], {}],
  ['NO_TAGS', [{ text: 'bread' }, { text: 'cake', tags: [] }], {}],
  ['EMPTY_VOCABULARY', [{ text: 'the of', tags: ['a'] }], {}],
  ['BAD_INPUT', [kitchen[0], kitchen[0]], {}],
  ['BAD_INPUT', [{ text: 'bread', tags: 'bread' }], {}],
  ['BAD_INPUT', 'bread', {}],
  ['BAD_INPUT', kitchen, { method: 'GUESS' }],
  ['TOO_MANY_TOPICS', kitchen, { algorithm: { lda: { topics: 1000 } } }],
])('a fit fails with %s', async (code, documents, input) => {
  await expect(fitTagger(documents, input)).rejects.toMatchObject({ code });
});

test('a fit can be cancelled, and a model is not taken for a tagger', async () => {
  const signal = AbortSignal.abort();
  await expect(fitTagger(kitchen, {}, { signal })).rejects.toBe(signal.reason);
  const model = await fit(['bread and cake', 'cake and tea'], { algorithm: { lsa: { topics: 1 } } });
  await expect(Tagger.load(model.save())).rejects.toMatchObject({ code: 'BAD_FILE' });
});
