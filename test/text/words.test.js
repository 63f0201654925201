import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { Analyzer } from '#dist/text/analyzer';
import { countTerms } from '#dist/text/counter';
import { resolvePipeline } from '#dist/text/pipeline';
import { builtInStopWords } from '#dist/text/stop-words';
import { termsOf, tokensOf } from '../support/pipeline.js';

const seeded = { seed: 1, numRuns: 300 };
const bare = { preset: 'PRETOKENIZED', tokenizer: 'WORDS' };
const written = (text, pipeline) => tokensOf(text, pipeline).map((token) => token.text);
const madeOf = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' }).map((list) => list.join(''));

describe('the standard pipeline', () => {
  test('lists every token as written, with null for those it drops', () => {
    expect(tokensOf('The 2 Runners ran.').map(({ text, term }) => [text, term])).toEqual([
      ['The', null],
      ['2', null],
      ['Runners', 'runner'],
      ['ran', 'ran'],
    ]);
  });

  test.each([
    ['C++, C# and .NET', ['c++', 'c#', '.net']],
    ['ASP.NET or F# with c++11', ['asp', '.net', 'f#', 'c++']],
    ['用C++和C#写', ['c++', 'c#', '写']],
    ['Café cafe\u0301 naïve', ['café', 'café', 'naïve']],
    ['Привет κόσμος हिन्दी 한국어', ['привет', 'κόσμος', 'हिन्दी', '한국어']],
    ['ＧＰＵ ﬁsh hy\u00ADphen', ['gpu', 'fish', 'hyphen']],
    ["John's dog doesn’t bark", ['john', 'dog', 'bark']],
    ['臺灣的電腦 ⼤学', ['台湾', '电脑', '大学']],
    ['乾隆喝乾淨的水', ['乾隆', '喝', '干净', '水']],
    ['cats🐈dogs \ud800 \0birds', ['cat', 'dog', 'bird']],
    ['constructor __proto__', ['constructor', 'proto']],
  ])('reads %s', (text, terms) => expect(termsOf(text)).toEqual(terms));

  test.each([
    ['tags', '<p class="lead" hidden>cats<br/>dogs</p>'],
    [
      'scripts and comments',
      'cats<script>var birds = 1 < 2</script><!-- fish --><STYLE>b {color: red}</STYLE>dogs',
    ],
    ['references', 'c&#97;ts&nbsp;&amp;&nbsp;dogs'],
    ['link targets', '[cats](/posts/birds.html) [url=/fish]dogs[/url]'],
    ['URLs', 'cats (https://example.org/birds?kind=fish), www.example.io/x dogs'],
    ['host names', 'cats pets.example.edu example.co.uk example.io/birds dogs.com'],
    ['e-mail addresses', 'cats <first.last+tag@mail.example.net>. dogs'],
    [
      'Base64',
      `cats ${Buffer.from('a picture of birds, as it would be attached to a mail').toString('base64')} dogs`,
    ],
    ['digests', 'cats da39a3ee5e6b4b0d3255bfef95601890afd80709 dogs'],
  ])('drops %s', (_, text) => expect(termsOf(text)).toEqual(['cat', 'dog']));

  test.each([
    ['List<String> when cats<dogs and birds>fish', ['list', 'string', 'cat', 'dog', 'bird', 'fish']],
    ['cats<script> dogs</b>', ['cat', 'script', 'dog']],
    ['node.js numpy.array', ['node', 'js', 'numpi', 'array']],
    [
      'cats,dogs,birds,fish,mice,rats,frogs,newts',
      ['cat', 'dog', 'bird', 'fish', 'mous', 'rat', 'frog', 'newt'],
    ],
    ['访问https://example.org/a了解', ['访问', '了解']],
  ])('does not take %s for noise', (text, terms) => expect(termsOf(text)).toEqual(terms));

  test('gives the places of tokens in the text as written', () => {
    expect(tokensOf('&lt;caf&eacute; 電腦')).toEqual([
      { text: 'caf&eacute;', start: 4, end: 15, term: 'café' },
      { text: '電腦', start: 16, end: 18, term: '电脑' },
    ]);
  });

  test.each([
    'a',
    'a.',
    '<a b ',
    '<!--',
    '<a b="',
    '](',
    '[url=',
    'a@',
    '://',
    '&a',
    "a'",
    '1.',
    '中',
    'é',
    '𝐚',
  ])('gets through a long row of %s', (piece) =>
    expect(termsOf(`${piece.repeat(50_000)} </b> cats`).at(-1)).toBe('cat'),
  );

  test('shows a term in its most frequent spelling', async () => {
    const texts = ['Running running RUNNING runs runs', 'connect connected connected'];
    const { terms, words } = await countTerms(texts, resolvePipeline().analysis);
    expect({ terms, words }).toEqual({ terms: ['run', 'connect'], words: ['running', 'connected'] });
  });
});

// A model names the built-in list and does not store it. A new list must come as a new option.
test('the built-in stop words are those that saved models were fitted with', () => {
  expect(crc32([...builtInStopWords].sort().join(' '))).toBe(1047686925);
});

test('the stemmers differ as their authors describe', () => {
  const text = 'caresses ponies relational generously dying';
  expect(termsOf(text, { stemmer: 'PORTER' })).toEqual(['caress', 'poni', 'relat', 'gener', 'dy']);
  expect(termsOf(text, { stemmer: 'PORTER2' })).toEqual(['caress', 'poni', 'relat', 'generous', 'die']);
  expect(termsOf(text, { stemmer: 'NONE' })).toEqual(text.split(' '));
});

describe("the user's lists", () => {
  test('stop words go in every inflection and script', () => {
    const stopWords = ['Computer', 'e-mail', '機器學習'];
    expect(termsOf('Computers send E-mail on 机器学习 and 机器', { stopWords })).toEqual(['send', '机器']);
  });

  test('dictionary entries stay whole, and pass every filter', () => {
    const dictionary = ['Node.js', 'machine learning', 'R', 'A股'];
    expect(termsOf('node.js, node.json, Machine\nLearning in R 买A股', { dictionary })).toEqual([
      ...['node.js', 'node', 'json', 'machine learning', 'r', '买', 'a股'],
    ]);
  });

  test('a thesaurus merges synonyms, and shows its own term', async () => {
    const thesaurus = [
      { term: 'New York', synonyms: ['NYC', '纽约'] },
      { term: 'vehicle', synonyms: ['car'] },
    ];
    const { words, matrix } = await countTerms(
      ['Cars in NYC, new york, 纽约: vehicles'],
      resolvePipeline({ thesaurus }).analysis,
    );
    expect(words).toEqual(['vehicle', 'new york']);
    expect([...matrix.values]).toEqual([2, 3]);
  });
});

describe('on any text', () => {
  test('PRETOKENIZED is a split on white space', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      madeOf([..."aB.'é中 \t\n\0\x1c\u00a0\u3000", 'abcdefghijk']),
    );
    fc.assert(
      fc.property(text, (text) => {
        expect(termsOf(text, { preset: 'PRETOKENIZED' })).toEqual(text.split(/\s+/).filter(Boolean));
      }),
      seeded,
    );
  });

  const pieces = [..."acCn19é'’+#.,-_ \n", 'net', 'NET', '000', 'abcdefghij'];

  test('words are what one plain pattern finds', () => {
    const word = '[a-zA-Z0-9é]+';
    const token = String.raw`[a-zA-Z]{1,2}\+\+|[CFJcfj]#|\d+(?:\.\d+|,\d{3}(?!\d))+(?:${word})?|${word}(?:['’]${word})*`;
    const reference = (text) =>
      Array.from(text.matchAll(new RegExp(token, 'g')), ({ 0: found, index }) =>
        /^(net|NET)$/.test(found) && text[index - 1] === '.' ? `.${found}` : found,
      );
    fc.assert(
      fc.property(madeOf(pieces), (text) => {
        expect(termsOf(text, bare)).toEqual(reference(text));
      }),
      { ...seeded, numRuns: 2000 },
    );
  });

  test("tokens do not depend on where the kernel's window ends", () => {
    fc.assert(
      fc.property(madeOf(pieces), fc.nat(40), (text, back) => {
        expect(written(' '.repeat(16_384 - back) + text, bare)).toEqual(written(text, bare));
      }),
      seeded,
    );
  });

  test('tokens are in order, and do not depend on what was read before', () => {
    const used = new Analyzer(resolvePipeline().analysis);
    const text = madeOf([
      ...pieces,
      '<b>',
      '&amp;',
      '&#x20BB7;',
      'a@b.org',
      'http://',
      '學',
      '生',
      '𠮷',
      '\ud800',
      'İ',
    ]);
    fc.assert(
      fc.property(text, (text) => {
        const tokens = used.tokens(text);
        expect(tokens).toEqual(tokensOf(text));
        expect(tokens.every(({ start, end }, i) => start < end && start >= (tokens[i - 1]?.end ?? 0))).toBe(
          true,
        );
      }),
      seeded,
    );
  });
});

test.each([
  [{ weighting: 'xyz' }, /pipeline\.weighting is "xyz"/],
  [{ features: 'WORD_NGRAMS', minGram: 3, maxGram: 2 }, /minGram is 3: it must not exceed maxGram/],
  [{ maxGram: 2 }, /set it to WORD_NGRAMS or CHARACTER_NGRAMS/],
  [{ collocations: {} }, /set it to COLLOCATIONS/],
  [{ minTokenLength: 50 }, /minTokenLength is 50/],
  [{ stopWords: [' '] }, /pipeline\.stopWords\[0\]/],
  [{ learned: {} }, /learned/],
])('the options %j are refused', (input, message) => expect(() => resolvePipeline(input)).toThrow(message));
