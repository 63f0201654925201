import { annotate } from '#dist/linguistics/reader';
import { Terminology } from '#dist/linguistics/terminology';
import { keptSpans } from '#dist/linguistics/token-filters';
import { trainAnnotator } from '#dist/linguistics/training/annotator';

const factsOf = async (text, rules) =>
  (await annotate(text, { rules })).facts.map(
    ({ name, slots }) => `${name}(${slots.map(({ text }) => text)})`,
  );
const opinionsOf = async (text) => (await annotate(text)).sentiment.words;

describe('Chinese names', () => {
  test.each([
    ['他回国后发表了具有重大意义的讲话。', []],
    ['南瓜粥很新鲜，汉堡也不错。', []],
    ['张伟出生于长沙。', ['张伟/PERSON', '长沙/PLACE']],
    ['劉強東創辦了京東。', ['劉強東/PERSON', '京東/ORGANIZATION']],
    ['比尔·盖茨访问了复旦大学。', ['比尔·盖茨/PERSON', '复旦大学/ORGANIZATION']],
    ['小米公司不卖小米。', ['小米公司/ORGANIZATION']],
  ])('%s', async (sentence, names) => {
    const { entities, tokens } = await annotate(sentence);
    expect(entities.map(({ text, type }) => `${text}/${type}`)).toEqual(names);
    expect(tokens.map(({ text }) => text).join('')).toBe(sentence);
  });

  test('are read as before by a pipeline without strictNames', () => {
    const text = '张伟出生于长沙';
    const first = (strictNames) => keptSpans(text, { keepEntities: true, strictNames })[0];
    expect([first(undefined), first(true)].map(({ start, end }) => text.slice(start, end))).toEqual([
      '张伟出',
      '张伟',
    ]);
  });
});

describe('facts', () => {
  test.each([
    'She denied that Google bought Twitter.',
    'If Microsoft acquires Nintendo, prices will rise.',
    'Microsoft will acquire Nintendo unless it is stopped.',
    'Had Yahoo bought Google, things would be different.',
    'Did Amazon buy Netflix?',
    'Investors hope that Apple will acquire Disney.',
    'Reports that Intel bought Nvidia are false.',
    'Adobe almost acquired Figma.',
    'A friend of Mary Smith works for Oracle.',
    "Oracle bought Google's old office.",
    '他否认腾讯收购了京东。',
    '如果百度收购网易，股价会上涨。',
    '华为收购了网易吗？',
    '有传言称，百度收购了快手。',
    '腾讯收购搜狐的消息不实。',
    '美团计划收购滴滴。',
  ])('are not taken from: %s', async (text) => expect(await factsOf(text)).toEqual([]));

  test.each([
    ['Maria Gonzalez, 45, works for Google.', ['age(Maria Gonzalez,45)', 'works for(Maria Gonzalez,Google)']],
    ['Peter Hall, who works for Boeing, denied the story.', ['works for(Peter Hall,Boeing)']],
    ['Google has recently acquired the British start-up DeepMind.', ['acquisition(Google,DeepMind)']],
    [
      'Ann Lee was born on 4 May 1965 in Dallas and works for Tesla.',
      ['works for(Ann Lee,Tesla)', 'born in(Ann Lee,Dallas)'],
    ],
    ['Nobody expected it, but Oracle bought Cisco.', ['acquisition(Oracle,Cisco)']],
    ['Do you like fruits such as plums?', ['is a(fruits,plums)']],
    ['阿里巴巴以95亿美元收购了优酷。', ['acquisition(阿里巴巴,优酷)']],
    ['王芳出生于成都，现在在华为工作。', ['works for(王芳,华为)', 'born in(王芳,成都)']],
  ])('are taken from: %s', async (text, facts) => expect(await factsOf(text)).toEqual(facts));

  test('can be of a hope or a plan, if the pattern says so', async () => {
    const patterns = [{ kind: 'EVENT', name: 'plan', pattern: 'by:ENTITY plan to buy target:ENTITY' }];
    expect(await factsOf('Oracle plans to buy Cisco.', { patterns })).toEqual(['plan(Oracle,Cisco)']);
  });
});

describe('opinions', () => {
  test.each([
    ["I can't recommend this phone enough.", 'POSITIVE'],
    ["I can't recommend this phone.", 'NEGATIVE'],
    ["We couldn't be happier.", 'POSITIVE'],
    ['The soup was not good enough.', 'NEGATIVE'],
    ['I have never had a worse meal.', 'NEGATIVE'],
    ['The battery leaves a lot to be desired.', 'NEGATIVE'],
    ['这次旅行不能更满意了。', 'POSITIVE'],
    ['没有比这更差的酒店了。', 'NEGATIVE'],
    ['没想到味道这么好。', 'POSITIVE'],
  ])('%s is %s', async (text, level) => expect((await annotate(text)).sentiment.level).toBe(level));

  test.each([
    ['The food at the airport was terrible.', undefined, 'food'],
    ['My wife thinks the hotel is wonderful.', 'wife', 'hotel'],
    ['The film was praised by critics.', 'critics', 'film'],
    ['"The plan is a disaster," said Angela Merkel.', 'Angela Merkel', 'plan'],
    ['According to the inspector, the kitchen was filthy.', 'inspector', 'kitchen'],
    ['这家餐厅的菜好吃得不得了。', undefined, '菜'],
    ['房间比想象中干净。', undefined, '房间'],
    ['服务员态度恶劣。', undefined, '态度'],
    ['我很喜欢这款手机的屏幕。', '我', '屏幕'],
    ['顾客对售后服务非常不满。', '顾客', '售后服务'],
    ['专家认为这个方案很糟糕。', '专家', '方案'],
  ])('%s is held by %s about %s', async (text, holder, target) => {
    const opinions = await opinionsOf(text);
    expect(opinions.map((opinion) => [opinion.holder?.text, opinion.target?.text])).toEqual([
      [holder, target],
    ]);
  });
});

test('terminology counts a term wherever it stands, though the tagger takes its last word for a verb', () => {
  const terminology = new Terminology();
  for (const term of ['machine learning', 'information filtering'])
    for (const frame of [
      'We study _.',
      '_ is hard.',
      'They use _ to rank pages.',
      'A course on _ starts today.',
      'Is _ useful?',
    ])
      terminology.add(frame.replace('_', term));
  const counts = Object.fromEntries(terminology.rank().map(({ term, count }) => [term, count]));
  expect(counts).toEqual({ 'machine learning': 5, 'information filtering': 5 });
});

describe('rules are scored', () => {
  const scoresOn = async (records, rules = {}) => {
    const annotator = await trainAnnotator({ algorithm: { rules } });
    const data = records.map((record) => JSON.stringify(record)).join('\n');
    return (await annotator.evaluate({ data, format: 'JSON_LINES' })).map(({ value }) => value);
  };

  test('on entities, by word or by character, with the names that were added', async () => {
    const records = [
      { tokens: ['Google', 'sells', 'zorp'], labels: ['B-ORG', 'O', 'B-DRUG'] },
      { tokens: [...'我在北京'], labels: ['O', 'O', 'B-LOC', 'I-LOC'] },
    ];
    expect(await scoresOn(records)).toEqual([1, 2 / 3, 0.8]);
    expect(await scoresOn(records, { names: [{ text: 'zorp', type: 'DRUG' }] })).toEqual([1, 1, 1]);
  });

  test('on word classes and on sentiment', async () => {
    expect(await scoresOn([{ tokens: ['She', 'sings'], labels: ['PRON', 'ADJ'] }])).toEqual([0.5]);
    const texts = ['A good day.', 'A bad day.', 'A fine day.', 'A great day.'];
    expect(await scoresOn(texts.map((text) => ({ text, label: 'positive' })))).toEqual([0.75]);
  });
});
