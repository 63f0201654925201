import { fit, TopicModel } from 'latentql';
import { TopicTerms } from '#dist/model/topic-terms';
import { plantedTexts, plantedTopicOf, plantedWord } from '../support/corpora.js';

const texts = plantedTexts({ topics: 6, documents: 300 });
const planted = (model) => model.topics.map(({ index }) => plantedTopicOf(model.terms(index, 1)[0].term));
/** Two words from the tail of each planted topic. */
const seedsFor = (topics) =>
  topics.map((topic) => ({ words: [20, 21].map((rank) => plantedWord(topic, rank)) }));

describe.each(['lda', 'plsa', 'clusters'])('%s', (plugin) => {
  const fitted = (options, input = {}, { on = texts, ...run } = {}) =>
    fit(on, { algorithm: { [plugin]: options }, ...input }, { threads: 1, ...run });

  test.each([1, 2, 3])('puts seeded topics where they were asked for, with the seed %i', async (seed) => {
    const wanted = [4, 0, 5].map((topic) => (topic + seed) % 6);
    expect(planted(await fitted({ topics: 6, seed }, { seedTopics: seedsFor(wanted) })).slice(0, 3)).toEqual(
      wanted,
    );
  });

  test('keeps the numbers and labels of an older model, on other texts and with another seed', async () => {
    const older = (await fitted({ topics: 6 })).withLabels({ 2: 'Mine' });
    const on = plantedTexts({ topics: 6, documents: 400, words: 35, seed: 9 });
    const newer = await fitted({ seed: 5 }, {}, { on, warmStart: older });
    expect(planted(newer)).toEqual(planted(older));
    expect(planted(await fitted({ topics: 6, seed: 5 }, {}, { on }))).not.toEqual(planted(older));
    expect(TopicModel.load(newer.save()).topics[2].label).toBe('Mine');
  });

  test('adds a seeded topic after the older ones', async () => {
    const older = await fitted({ topics: 6 });
    const on = plantedTexts({ topics: 7, documents: 350 });
    const seedTopics = [{ ...seedsFor([6])[0], label: 'New' }];
    const newer = await fitted({}, { seedTopics }, { on, warmStart: older });
    expect(planted(newer)).toEqual([...planted(older), 6]);
    expect(newer.topics[6].label).toBe('New');
  });
});

test('guidance that cannot be followed is refused, with the reason', async () => {
  const attempt = (algorithm, input, run) => fit(texts, { algorithm, ...input }, { threads: 1, ...run });
  const seedTopics = seedsFor([0, 1, 2]);
  await expect(attempt({ lsa: {} }, { seedTopics })).rejects.toThrow('lsa takes no seed words');
  await expect(attempt({ lda: { topics: 2 } }, { seedTopics })).rejects.toThrow('Ask for at least 3');
  await expect(attempt({ lda: {} }, { seedTopics: [{ words: ['zebra'] }] })).rejects.toThrow('["zebra"]');
  const [signed, larger] = [await attempt({ lsa: { topics: 2 } }), await attempt({ plsa: { topics: 4 } })];
  await expect(attempt({ lda: {} }, {}, { warmStart: signed })).rejects.toThrow('signed topics');
  await expect(attempt({ lda: { topics: 3 } }, {}, { warmStart: larger })).rejects.toThrow(
    'the 4 of the older',
  );
  const stranger = await fit(['apple pear', 'plum pear'], { algorithm: { plsa: { topics: 2 } } });
  await expect(attempt({ lda: {} }, {}, { warmStart: stranger })).rejects.toThrow('no term in common');
  expect(() => larger.withLabels({ 4: 'Beyond' })).toThrow('There is no topic 4');
});

test('automatic labels pass over a word that leads every topic, and differ from each other', () => {
  const weights = {
    said: [0.3, 0.3, 0.3, 0.3],
    ball: [0.25, 0, 0, 0],
    goal: [0.23, 0, 0, 0],
    team: [0.22, 0, 0, 0],
    moon: [0, 0.7, 0, 0],
    vote: [0, 0, 0.25, 0.22],
    bill: [0, 0, 0.23, 0.25],
    seat: [0, 0, 0.22, 0.23],
  };
  const terms = { rows: 8, columns: 4, values: Float32Array.from(Object.values(weights).flat()) };
  const labels = new TopicTerms({ terms, strengths: Float64Array.of(0.25, 0.25, 0.25, 0.25) }).labels(
    Object.keys(weights),
  );
  expect(labels).toEqual(['ball, goal, team', 'moon, said', 'vote, bill, seat', 'bill, seat, vote, said']);
});
