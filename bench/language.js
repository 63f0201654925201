/** Quality and speed of the language analysis, on the test splits. Name tasks to run only those: hmm entities … */
import { Reader } from '#dist/linguistics/reader';
import { trainAnnotator } from '#dist/linguistics/training/annotator';
import { readRecords } from './support/data.js';
import {
  asData,
  keyphraseScore,
  lexiconAnswers,
  mean,
  ruleScores,
  splitOf,
  withTitle,
} from './support/language.js';
import { printTable, timed } from './support/measure.js';

const sentimentSets = ['sentiment-zh-hotel', 'sentiment-zh-waimai', 'sentiment-en-movies'];

/** Trains with the default options. The seconds include reading the data. */
async function* trained(algorithm, metric, targets) {
  for (const [data, target] of Object.entries(targets)) {
    const input = { algorithm: { [algorithm]: {} }, ...asData(splitOf(data, 'train')) };
    const { result: annotator, seconds } = await timed(() => trainAnnotator(input));
    const scores = await annotator.evaluate(asData(splitOf(data, 'test')));
    yield { data, metric, value: scores.find((score) => score.metric === metric).value, target, seconds };
  }
}

const forSentiment = (...targets) => Object.fromEntries(sentimentSets.map((name, i) => [name, targets[i]]));

const tasks = {
  hmm: () => trained('hmm', 'ACCURACY', { 'pos-en-ewt': 0.925, 'pos-zh-gsd': 0.875 }),
  entities: () => trained('entities', 'F1', { 'ner-zh-msra': 0.85 }),
  senses: () => trained('senses', 'ACCURACY', { 'senses-en': 0.92 }),
  sentiment: () => trained('sentiment', 'ACCURACY', forSentiment(0.91, 0.91, 0.78)),

  async *rules() {
    for (const data of ['ner-zh-msra', 'pos-en-ewt', 'pos-zh-gsd'])
      for (const score of await ruleScores(splitOf(data, 'test'))) yield { data, ...score };
  },

  async *lexicon() {
    for (const [data, target] of Object.entries(forSentiment(0.75, 0.75, 0.62))) {
      const answers = await lexiconAnswers(splitOf(data, 'test'));
      yield { data, metric: 'ACCURACY', value: mean(answers.map(({ right }) => right)), target };
      yield { data, metric: 'share that scores 0', value: mean(answers.map(({ score }) => score === 0)) };
    }
  },

  async *keyphrases() {
    for (const [data, target] of [['keyphrases-en-inspec', 0.36], ['keyphrases-zh-csl']])
      yield { data, metric: 'F@10', value: await keyphraseScore(splitOf(data, 'test')), target };
  },

  /** Every part of the annotation, on one thread. */
  async *annotate() {
    const [reader, records] = [new Reader(), readRecords('20news')];
    const { result: value, seconds } = await timed(async () => {
      let tokens = 0;
      for (const record of records) tokens += (await reader.annotate(withTitle(record))).tokens.length;
      return tokens;
    });
    yield { data: '20news', metric: 'tokens', value, seconds };
  },
};

const named = process.argv.slice(2).filter((name) => name in tasks);
const rows = [];
for (const task of named.length > 0 ? named : Object.keys(tasks))
  for await (const row of tasks[task]()) rows.push({ task, ...row });
printTable('Language analysis (the target for each time is 60 s)', rows);
