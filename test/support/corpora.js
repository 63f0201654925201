import { seededRandom } from '#dist/math/random';

/** Deerwester et al.'s nine titles (1990), reduced to their twelve index terms: c1 to c5, then m1 to m4. */
export const nineTitles = [
  'human interface computer',
  'computer user system response time survey',
  'interface user system EPS',
  'human system system EPS',
  'user response time',
  'trees',
  'trees graph',
  'trees graph minors',
  'survey graph minors',
];

export const pretokenized = { preset: 'PRETOKENIZED', weighting: 'nnn' };

/** A word that the standard pipeline keeps as it is, and that shows which topic it was planted in. */
export const plantedWord = (topic, rank) => `t${topic}w${rank}`;
export const plantedTopicOf = (word) => Number(/^t(\d+)w/.exec(word)[1]);

/** Texts drawn from topics with no word in common. Text `i` takes most of its words from topic `i % topics`. */
export function plantedTexts({
  topics = 4,
  documents = 200,
  length = 40,
  words = 25,
  purity = 0.8,
  seed = 1,
} = {}) {
  const random = seededRandom(seed);
  return Array.from({ length: documents }, (_, document) => {
    const other = Math.floor(random() * topics);
    const word = () =>
      plantedWord(random() < purity ? document % topics : other, Math.floor(words * random() ** 2));
    return Array.from({ length }, word).join(' ');
  });
}

/** Answers of four to seven words. Each is about one subject, but for a `filler` share of words that all use. */
export function plantedAnswers({ shares, documents = 1500, words = 30, filler = 0.2, seed = 1 }) {
  const random = seededRandom(seed);
  const subjects = shares.flatMap((share, subject) => Array(Math.round(share * documents)).fill(subject));
  const word = (subject) => plantedWord(random() < filler ? 99 : subject, Math.floor(words * random() ** 2));
  const texts = subjects.map((subject) =>
    Array.from({ length: 4 + Math.floor(4 * random()) }, () => word(subject)).join(' '),
  );
  return { texts, subjects };
}
