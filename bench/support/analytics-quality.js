import { fit, leadingTopics } from 'latentql';
import { DocumentAnalytics } from '#dist/analytics/document-analytics';
import { matchTopics } from '#dist/model/matching';
import { readRecords, textOf } from './data.js';
import { printTable } from './measure.js';
import { hasPeers, runPeer } from './peers.js';

const TOPICS = 20;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** For some tags of each data set, words that a user might give for them. The lists are model-labelled. */
const seedWords = {
  '20news': {
    'sci.space': 'orbit nasa launch',
    'rec.motorcycles': 'bike helmet',
    'sci.electronics': 'circuit voltage',
    'comp.sys.mac.hardware': 'mac apple',
    'misc.forsale': 'sale shipping',
    'rec.sport.baseball': 'pitcher baseball',
    'alt.atheism': 'atheism atheist',
    'sci.med': 'doctor disease',
  },
  reuters: {
    crude: 'oil barrel',
    grain: 'wheat grain',
    trade: 'tariff trade',
    ship: 'port vessel',
    coffee: 'coffee ico',
    gold: 'gold ounce',
    sugar: 'sugar beet',
    acq: 'merger acquire',
  },
};

/** Every `step`th test document. */
const sampleOf = (records, step) =>
  records.filter(({ split }) => split === 'test').filter((_, i) => i % step === 0);
const samples = { '20news': 3, reuters: 1 };

/** The mean F1 of "its leading topic is number k" as a guess of "it has tag k". */
async function agreement(model, records, tags) {
  const leading = (await model.transform(records.map(textOf))).map(
    ({ vector }) => leadingTopics(vector, 1)[0]?.index,
  );
  const f1 = (tag, topic) => {
    const tagged = records.flatMap((record, i) => (record.tags.includes(tag) ? [leading[i]] : []));
    const inTopic = (list) => list.filter((index) => index === topic).length;
    return (2 * inTopic(tagged)) / (tagged.length + inTopic(leading));
  };
  return {
    inPlace: mean(tags.map(f1)),
    anywhere: mean(tags.map((tag) => Math.max(...model.topics.map(({ index }) => f1(tag, index))))),
  };
}

export async function guidanceQuality() {
  const [seeded, warm] = [[], []];
  for (const [data, seeds] of Object.entries(seedWords)) {
    const all = readRecords(data);
    const records = sampleOf(all, samples[data]);
    const texts = records.map(textOf);
    const grown = [...texts, ...all.filter(({ split }, i) => split === 'train' && i % 8 === 0).map(textOf)];
    const seedTopics = Object.values(seeds).map((words) => ({ words: words.split(' ') }));
    for (const plugin of ['lda', 'plsa']) {
      const input = (seed) => ({ algorithm: { [plugin]: { topics: TOPICS, seed } } });
      const plain = await fit(texts, input(1));
      const guided = await fit(texts, { ...input(1), seedTopics });
      seeded.push({
        data,
        plugin,
        'F1 of the seeded topic': (await agreement(guided, records, Object.keys(seeds))).inPlace,
        'F1 of the best topic without seeds': (await agreement(plain, records, Object.keys(seeds))).anywhere,
      });
      const row = { data, plugin };
      for (const [start, warmStart] of [['warm', plain], ['cold']]) {
        const matches = await matchTopics(plain, await fit(grown, input(2), { warmStart }));
        row[`${start}: numbers kept`] = matches.filter(({ topic, other }) => topic === other).length;
        row[`${start}: similarity`] = mean(matches.map(({ similarity }) => similarity));
      }
      warm.push(row);
    }
  }
  printTable(`Eight seeded topics among ${TOPICS}`, seeded);
  printTable(`A refit of ${TOPICS} topics on more documents, with another seed`, warm);
}

/** How often a point's ten nearest neighbours share a tag with it. */
function neighbourAgreement(points, tags) {
  const scores = points.map(([x, y], i) => {
    const others = points
      .map((point, j) => ({ j, distance: Math.hypot(point[0] - x, point[1] - y) }))
      .filter(({ j }) => j !== i);
    const nearest = others.sort((a, b) => a.distance - b.distance).slice(0, 10);
    return mean(nearest.map(({ j }) => Number(tags[j].some((tag) => tags[i].includes(tag)))));
  });
  return mean(scores);
}

export async function mapQuality() {
  const rows = [];
  for (const [data, step] of Object.entries(samples)) {
    const records = sampleOf(readRecords(data), step);
    const texts = records.map(textOf);
    const model = await fit(texts, { algorithm: { lda: { topics: 50 } } });
    const points = await (await DocumentAnalytics.of(model, texts)).map(1000);
    const mixtures = (await model.transform(points.map(({ row }) => texts[row]))).map(({ vector }) => [
      ...vector,
    ]);
    const maps = { LatentQL: points.map(({ x, y }) => [x, y]), ...(hasPeers && runPeer('maps', mixtures)) };
    const tags = points.map(({ row }) => records[row].tags);
    rows.push({
      data,
      ...Object.fromEntries(Object.entries(maps).map(([name, map]) => [name, neighbourAgreement(map, tags)])),
    });
  }
  printTable('Maps of 1,000 documents: the share of ten nearest neighbours with a tag in common', rows);
}
