// A small survey with known topics: the north mostly writes about baking and genes, the south about football and phones.
import { seededRandom } from '#dist/math/random';

export const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';

export const SUBJECTS = {
  Baking: 'bread flour oven dough yeast crust butter sugar',
  Science: 'DNA gene cell protein enzyme genome tissue microscope',
  Football: 'goal striker league keeper referee penalty stadium coach',
  科技: '手机 芯片 软件 网络 数据 电脑 屏幕 电池',
};

const random = seededRandom(1);

/** Nine words of a subject, and one that says nothing. */
export function textAbout(subject) {
  const words = subject.split(' ');
  return [
    ...Array.from({ length: 9 }, () => words[Math.floor(random() * words.length)]),
    random() < 0.3 ? 'kindly' : '',
  ]
    .join(' ')
    .trim();
}

/** Nobody answered in March or April. Only the first answer has a title, and its time has a zone. */
export const answers = Array.from({ length: 120 }, (_, i) => {
  const [tag, subject] = Object.entries(SUBJECTS)[i % 4];
  const isUsual = Math.floor(i / 4) % 10 !== 9;
  return {
    title: i === 0 ? MARKUP : undefined,
    text: textAbout(subject),
    tags: [tag],
    date: i === 0 ? '2024-01-14T22:30:00-05:00' : `2024-0${[1, 2, 5, 6, 7][i % 5]}-${10 + (i % 19)}`,
    metadata: { region: i % 4 < 2 === isUsual ? 'north' : 'south', age: 20 + (i % 40) },
  };
});

export const answersCsv = [
  'Title;Answer;Tags;Date;region;age',
  ...answers.map(({ title = '', text, tags, date, metadata }) =>
    [title, text, tags, date, metadata.region, metadata.age].join(';'),
  ),
].join('\r\n');
