/** The API's names in plain words, each with its term of art beside it. A name that is not listed is spelled out. */
import type { SchemaType } from '../api/graphql';
import { capitalised, spelledOut } from './format';

const lookUp = (words: Record<string, string>) => (name: string) =>
  Object.hasOwn(words, name) ? words[name] : capitalised(spelledOut(name));

const METHODS = {
  lda: 'Mixed topics (LDA)',
  clusters: 'One topic a text (clusters)',
  plsa: 'Quick mixed topics (PLSA)',
  lsa: 'Dimensions of meaning (LSA)',
};

export const methodName = lookUp(METHODS);

/** The built-in plugins, most useful first, and then the operator's own. */
export function inUsualOrder<Plugin extends { name: string }>(plugins: Plugin[]): Plugin[] {
  const builtIn = Object.keys(METHODS).flatMap((name) => plugins.filter((plugin) => plugin.name === name));
  return [...new Set([...builtIn, ...plugins])];
}

export const METHOD_ADVICE: Record<string, string | undefined> = {
  lda: 'A document may be about several things. The usual choice.',
  clusters: 'For short texts that are about one thing each: answers, tickets, headlines.',
  plsa: 'Like LDA without its priors, and quicker.',
  lsa: 'Good for search. Its weights can be negative, so its topics are harder to read.',
};

export const metricName = lookUp({
  SEPARATION: 'Distinct topics (separation)',
  NPMI: 'Coherence (NPMI)',
  UMASS: 'Coherence (UMass)',
  DIVERSITY: 'Varied words (diversity)',
  EXCLUSIVITY: 'Words of their own (exclusivity)',
  PERPLEXITY: 'Surprise at new text (perplexity)',
  STABILITY: 'Found again (stability)',
  NMI: 'Agreement with tags (NMI)',
  PURITY: 'One tag a topic (purity)',
});

export const STATUSES: Record<SchemaType<'JobStatus'>, string> = {
  QUEUED: 'Waiting',
  RUNNING: 'Running',
  SUCCEEDED: 'Ready',
  FAILED: 'Failed',
  CANCELLED: 'Cancelled',
};

export const STOPPING_RULES: Record<SchemaType<'StoppingRule'>, string> = {
  RELATIVE_GAIN: 'Little is left to gain (relative gain)',
  COST_PERFORMANCE: 'Gains no longer pay (cost-performance)',
  THRESHOLD: 'A step gains almost nothing (threshold)',
  FIXED: 'The cap on iterations is reached',
};

export const STOP_REASONS: Record<SchemaType<'StopReason'>, string> = {
  ...STOPPING_RULES,
  CONVERGED: 'The result no longer changes (converged)',
};

const LOCAL_WEIGHTS: Record<string, string> = {
  n: 'counts',
  b: 'presence',
  m: 'relative counts',
  a: 'augmented counts',
  l: 'log counts',
  g: 'log counts',
};
const GLOBAL_WEIGHTS: Record<string, string> = { t: ' × rarity', p: ' × rarity', e: ' × entropy' };

/** Three SMART letters, such as "ltc". */
export const weightingName = (letters: string) =>
  `${LOCAL_WEIGHTS[letters[0]] ?? 'weights'}${GLOBAL_WEIGHTS[letters[1]] ?? ''} (SMART ${letters})`;

/** The options of a fit, by the labels of their controls. The server's advice names them too. */
export const FIT_OPTIONS = {
  topics: 'Number of topics',
  languages: 'Language',
  maxIterations: 'Cap on iterations',
  sampleSize: 'Fit on a sample of',
  passageWords: 'Words in a passage',
  keepCopies: 'Count every copy',
  keepBoilerplate: 'Read repeated lines',
};

/** The options of an import, by the labels of their controls. */
export const importOptionName = lookUp({
  textColumn: 'Text',
  titleColumn: 'Title',
  tagsColumn: 'Tags',
  dateColumn: 'Date',
  keyColumn: 'Key',
  urlColumn: 'Link',
  sheet: 'Sheets',
  header: 'Column names',
  list: 'List in the JSON',
  delimiter: 'Column separator',
  quotes: 'Quotation marks',
  badBytes: 'Damaged characters',
  utcOffset: 'Hours east of UTC',
  mode: 'Existing documents',
});

/** The choices of those options of an import that have a fixed few. */
export const IMPORT_CHOICES: Record<string, Record<string, string> | undefined> = {
  format: {
    csv: 'Table (CSV)',
    tsv: 'Table with tabs (TSV)',
    xlsx: 'Excel workbook',
    parquet: 'Parquet table',
    json: 'JSON',
    jsonl: 'JSON Lines',
    lines: 'One document a line',
    text: 'One document in plain text',
    markdown: 'Markdown',
    html: 'Web page',
    feed: 'Feed or WordPress export',
    pdf: 'PDF',
    docx: 'Word document',
    references: 'Reference list',
    zip: 'Zip archive',
  },
  dateOrder: { dmy: 'Day, month, year', mdy: 'Month, day, year', ymd: 'Year, month, day' },
  quotes: { csv: 'They enclose fields', literal: 'They are part of the text' },
  badBytes: { refuse: 'Refuse the file', replace: 'Replace them with �' },
  mode: {
    add: 'Keep them, and add every row as new',
    update: 'Update those with the same key',
    replace: 'Replace what this file brought before',
  },
};
