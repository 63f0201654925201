import fc from 'fast-check';
import { annotate } from '#dist/linguistics/reader';
import { Terminology } from '#dist/linguistics/terminology';
import { keptSpans } from '#dist/linguistics/token-filters';

const scoreOf = async (text, rules) => (await annotate(text, { rules })).sentiment.score;
const entitiesOf = async (text, rules) =>
  (await annotate(text, { rules })).entities.map(({ text, type }) => `${text}/${type}`);
const factsOf = async (text, rules) =>
  (await annotate(text, { rules })).facts.map(
    ({ name, slots }) => `${name}(${slots.map(({ role, text }) => `${role}=${text}`)})`,
  );

describe('tokens', () => {
  const pieces = [
    ..." .,-\n\t\u00a0'#+，。😀𠀀\ud800İß",
    '...',
    "don't",
    'C++',
    'The',
    'Apple Inc.',
    'not good',
    '很贵',
    '頭髮',
    '１２',
    'x'.repeat(90),
  ];
  const texts = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'grapheme' })))
    .map((parts) => parts.join(''));

  test('cover every character but white space, and all offsets point into the text', async () => {
    const property = fc.asyncProperty(texts, async (text) => {
      const { tokens, entities, facts, sentiment } = await annotate(text);
      expect(tokens.map((token) => token.text).join('')).toBe(text.replace(/\s/g, ''));
      for (const span of [...tokens, ...entities, ...facts, ...sentiment.words, ...sentiment.sentences])
        expect(text.slice(span.start, span.end)).toBe(span.text);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('have one tag set in both languages, and in traditional characters', async () => {
    const { tokens } = await annotate('She quickly bought three books on C++. 我們喜歡電腦。');
    expect(tokens.map(({ partOfSpeech }) => partOfSpeech).join(' ')).toBe(
      'PRON ADV VERB NUM NOUN ADP PROPN PUNCT PRON VERB NOUN PUNCT',
    );
  });

  test('do not depend on what was read before', async () => {
    const text = 'See (zork-quux), "blorp.net" and #frob:';
    const before = await annotate(text);
    await annotate('zork-quux blorp.net #frob frob: (zork "blorp');
    expect(await annotate(text)).toEqual(before);
  });

  test('are found in an empty text, and in long ones without a break', async () => {
    expect(await annotate('')).toMatchObject({
      tokens: [],
      keywords: [],
      sentiment: { score: 0, level: 'NEUTRAL' },
    });
    for (const unit of ['a', '好', 'Big ', 'a-', ' \n']) {
      const text = unit.repeat(30_000);
      expect((await annotate(text)).tokens.at(-1)?.end ?? 0).toBe(text.trimEnd().length);
    }
  });
});

test('entities are typed by lists, titles and head words', async () => {
  expect(await entitiesOf('Yesterday Dr. Okafor of Zenith Corp. met Angela Merkel in New Zealand.')).toEqual([
    'Okafor/PERSON',
    'Zenith Corp./ORGANIZATION',
    'Angela Merkel/PERSON',
    'New Zealand/PLACE',
  ]);
  expect(await entitiesOf('马云在杭州创办了阿里巴巴集团。')).toEqual([
    '马云/PERSON',
    '杭州/PLACE',
    '阿里巴巴集团/ORGANIZATION',
  ]);
  expect(await entitiesOf('Efficient algorithms help. Stability matters on Monday.')).toEqual([]);
  expect(await entitiesOf('I use Apple Pay.', { names: [{ text: 'Apple Pay', type: 'PRODUCT' }] })).toEqual([
    'Apple Pay/PRODUCT',
  ]);
});

describe('patterns', () => {
  test.each([
    ['Mary Smith is 41 years old.', ['age(subject=Mary Smith,value=41)']],
    ['Mary Smith works for Boeing.', ['works for(subject=Mary Smith,object=Boeing)']],
    ['GitHub was acquired by Microsoft.', ['acquisition(target=GitHub,buyer=Microsoft)']],
    ['Microsoft never acquired Yahoo.', []],
    [
      'We grow fruits such as apples and plums.',
      ['is a(class=fruits,member=apples)', 'is a(class=fruits,member=plums)'],
    ],
    ['北京大学位于北京。', ['located in(subject=北京大学,object=北京)']],
    ['苹果、香蕉等水果', ['is a(member=苹果,class=水果)', 'is a(member=香蕉,class=水果)']],
  ])('%s', async (text, facts) => expect(await factsOf(text)).toEqual(facts));

  test('can be added, match any inflection, and do not reach over a denial', async () => {
    const rules = { patterns: [{ kind: 'EVENT', name: 'suit', pattern: 'by:ENTITY * sue against:ENTITY' }] };
    expect(await factsOf('Oracle has again sued Google.', rules)).toEqual(['suit(by=Oracle,against=Google)']);
    expect(await factsOf('Oracle did not sue Google.', rules)).toEqual([]);
  });

  test.each(['', 'no role', 'a:NP x||y', 'a:*', 'a:NP+ b:NP+'])('%j is refused', async (pattern) => {
    await expect(
      annotate('', { rules: { patterns: [{ kind: 'EVENT', name: 'x', pattern }] } }),
    ).rejects.toMatchObject({ code: 'BAD_INPUT' });
  });
});

describe('sentiment', () => {
  const rules = {
    lexicon: [
      { word: 'zorp', score: 2 },
      { word: 'blick', score: -1 },
    ],
  };

  test.each([
    ['It is very zorp', 2 * 1.5],
    ['It is slightly zorp', 2 * 0.5],
    ["It isn't very zorp", -2 * 1.5],
    ['No, it is zorp', 2],
    ['Although it is blick, it is zorp', -0.7 + 2],
    ['It is zorp but blick', 2 - 1.3],
    ['It is zorp. It is zorp and blick.', 3],
    ['There is a void in a war ding', -2],
    ['虽然有点贵，但是非常干净', -1 * 0.5 * 0.7 + 2 * 1.5 * 1.3],
    ['房間不乾淨', -2],
    ['我去贵州', 0],
  ])('of %s is %d', async (text, score) => expect(await scoreOf(text, rules)).toBeCloseTo(score));

  test('has four levels', async () => {
    const texts = [
      'What a disgusting, evil, hateful fraud. Kill it.',
      'A bad day.',
      'It is noon.',
      'A good day.',
    ];
    const levels = await Promise.all(texts.map(async (text) => (await annotate(text)).sentiment.level));
    expect(levels).toEqual(['MALIGNANT', 'NEGATIVE', 'NEUTRAL', 'POSITIVE']);
  });

  test('names its words and what they are about', async () => {
    const { sentiment } = await annotate('The room was dirty, but I love the pool. 服务很好。');
    expect(sentiment.words.map(({ text, target }) => [text, target.text])).toEqual([
      ['dirty', 'room'],
      ['love', 'pool'],
      ['好', '服务'],
    ]);
  });

  test('takes phrases from a user, who can also silence a word', async () => {
    expect(await scoreOf('It is on fire', { lexicon: [{ word: 'On Fire', score: 4 }] })).toBe(4);
    expect(await scoreOf('Cancer research', { lexicon: [{ word: 'cancer', score: 0 }] })).toBe(0);
  });
});

test('keywords favour what is long, early and repeated, and drop a rare part of a phrase', async () => {
  const { keywords } = await annotate(
    'Solar panels are on the grid. A solar panel is useless without sunshine. We wash solar panels, and one panel.',
  );
  expect(keywords[0]).toMatchObject({ term: 'solar panels', count: 3, score: 1, start: 0 });
  expect(keywords.map(({ term }) => term)).toEqual(['solar panels', 'grid', 'sunshine']);
  expect((await annotate('机器学习很有用。我们研究机器学习，也应用机器学习。')).keywords[0].term).toBe(
    '机器学习',
  );
});

test("a dictionary's distinguishing features choose a sense, and a tie chooses none", async () => {
  const senses = [
    { word: '保管', sense: 'keep', after: ['着', '了', '过'] },
    { word: '保管', sense: 'guarantee', nearby: ['甜'] },
    { word: 'bank', sense: 'shore', nearby: ['river'] },
    { word: 'bank', sense: 'lender', nearby: ['loan'] },
  ];
  const found = await annotate('这份资料你先保管着。Banks give loans. The bank is shut.', {
    rules: { senses },
  });
  expect(found.senses.map(({ text, sense }) => [text, sense])).toEqual([
    ['保管', 'keep'],
    ['Banks', 'lender'],
  ]);
});

test('token filters keep classes, names and phrases', () => {
  const text = "Angela Merkel didn't buy the red car";
  const kept = (filters) =>
    keptSpans(text, filters).map(({ start, end, whole }) => [text.slice(start, end), whole]);
  expect(kept({ partsOfSpeech: ['NOUN'], keepEntities: true })).toEqual([
    ['Angela Merkel', true],
    ['car', false],
  ]);
  expect(kept({ nounPhrases: true })).toEqual([
    ['Angela Merkel', true],
    ['red car', true],
  ]);
});

test('terminology has the mutual information and χ² of its contingency table', () => {
  const terminology = new Terminology();
  for (const [text, times] of [
    ['the hash table', 6],
    ['the hash', 2],
    ['the table', 4],
    ['in the house', 20],
  ])
    for (let i = 0; i < times; i++) terminology.add(text);
  // 90 words: "hash" 8 times, "table" 10 times, and 6 times together.
  const cells = [
    [6, 8 * 10],
    [2, 8 * 80],
    [4, 82 * 10],
    [78, 82 * 80],
  ];
  const chiSquare = cells.reduce(
    (sum, [seen, margins]) => sum + (seen - margins / 90) ** 2 / (margins / 90),
    0,
  );
  expect(terminology.rank()).toEqual([
    {
      term: 'hash table',
      count: 6,
      mutualInformation: expect.closeTo(Math.log2((6 * 90) / 80)),
      chiSquare: expect.closeTo(chiSquare),
    },
  ]);
});
