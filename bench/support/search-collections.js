/** Test collections for search: `{ name, texts, queries: [{ text, relevant }] }`, with a Set of row numbers. */
import { Analyzer } from '#dist/text/analyzer';
import { resolvePipeline } from '#dist/text/pipeline';
import { readRecords, textOf } from './data.js';

const firstSentence = (text) => text.split(/(?<=[.?!])\s|(?<=[。？！])/)[0];
const titleOf = ({ title, text }) => title || firstSentence(text);

/** Two records in three lose all but their title, as in a library catalogue. */
const catalogued = (records) => records.map((record, row) => (row % 3 ? titleOf(record) : textOf(record)));

/** Cuts each query down to the three of its words that the fewest texts have. */
function withRareWords(texts, queries) {
  const analyzer = new Analyzer(resolvePipeline().analysis);
  const wordsOf = (text) => new Map(analyzer.tokens(text).map(({ term, text }) => [term, text]));
  const spreads = new Map();
  for (const text of texts)
    for (const term of wordsOf(text).keys()) if (term) spreads.set(term, (spreads.get(term) ?? 0) + 1);
  return queries.map(({ text, relevant }) => {
    const known = [...wordsOf(text)].filter(([term]) => spreads.has(term));
    const rarest = known.sort(([a], [b]) => spreads.get(a) - spreads.get(b)).slice(0, 3);
    return { text: rarest.map(([, word]) => word).join(' '), relevant };
  });
}

/** A classic collection as published, with title-only records, and with those and rare query words. */
export function judgedCollections(name) {
  const records = readRecords(`${name}/documents`);
  const rows = new Map(records.map(({ id }, row) => [id, row]));
  const judgments = readRecords(`${name}/qrels`);
  const queries = readRecords(`${name}/queries`).map(({ id, text }) => ({
    text,
    relevant: new Set(
      judgments.filter(({ query }) => query === id).map(({ document }) => rows.get(document)),
    ),
  }));
  const titles = catalogued(records);
  return [
    { name, texts: records.map(textOf), queries },
    { name: `${name}, titles`, texts: titles, queries },
    { name: `${name}, titles, rare words`, texts: titles, queries: withRareWords(titles, queries) },
  ];
}

/** Each label that `least` records or more carry is a query for those records. */
function labelQueries(records, labelsOf, least) {
  const carriers = new Map();
  records.forEach((record, row) => {
    for (const label of labelsOf(record)) carriers.set(label, (carriers.get(label) ?? new Set()).add(row));
  });
  const queries = [...carriers].map(([label, relevant]) => ({ text: label.replaceAll('-', ' '), relevant }));
  return queries.filter(({ relevant }) => relevant.size >= least).slice(0, 200);
}

/** Collections whose queries are indexers' terms, askers' tags, authors' keywords and titles. */
export function labelledCollections() {
  const inspec = readRecords('keyphrases-en-inspec');
  const questions = readRecords('questions-en').filter((_, row) => row % 10 === 0);
  const papers = readRecords('keyphrases-zh-csl');
  const tagsOf = ({ tags }) => tags;
  return [
    {
      name: 'inspec, titles, by index term',
      texts: catalogued(inspec),
      queries: labelQueries(inspec, ({ controlled }) => controlled, 4),
    },
    {
      name: 'inspec, one abstract by its title',
      texts: inspec.map(({ text }) => text),
      queries: inspec
        .slice(0, 200)
        .map((record, row) => ({ text: titleOf(record), relevant: new Set([row]) })),
    },
    {
      name: 'questions-en, titles, by tag',
      texts: catalogued(questions),
      queries: labelQueries(questions, tagsOf, 4),
    },
    {
      name: 'csl (Chinese), by keyword',
      texts: papers.map(textOf),
      queries: labelQueries(papers, tagsOf, 2),
    },
  ];
}
