/** What a fit saw, what it chose for the user, and when to distrust it. */
import { z } from 'zod';
import { quote } from '../errors.js';
import { forEachEntry, rowOf, rowSums, type SparseMatrix } from '../math/matrix.js';
import { range } from '../math/row-blocks.js';
import { choice } from '../options.js';
import type { Factors, PluginInput } from '../plugins/contract.js';
import type { Trace } from '../plugins/trace.js';
import { VERSION } from '../version.js';
import type { PreparedCorpus } from './preparation.js';
import { mix } from './rough-words.js';
import type { FitSettings } from './settings.js';

export const remarkCode = choice('FitRemarkCode', 'What a warning or a note on a fit is about.', {
  MANY_EMPTY_DOCUMENTS: 'Warning: many documents have no term that the model knows.',
  MANY_DUPLICATES: 'Warning: many documents repeat another.',
  TOPIC_OF_ONE_TEXT: 'Warning: most of a topic comes from one repeated text.',
  NOT_CONVERGED: 'Warning: the fit was still improving when it reached `maxIterations`.',
  SEEDS_DRIFTED: 'Warning: a seeded topic is mostly about other things than its seed words.',
  LABELS_NOT_CARRIED: 'Warning: no topic matches some that you had named in an older model.',
  VECTORS_MISSING: 'Warning: some documents brought no vector.',
  OTHER_VERSION: 'Warning: the settings came from another version of LatentQL.',
  TOPICS_CHOSEN: 'Note: the number of topics was chosen for you.',
  LANGUAGES_DETECTED: 'Note: the languages were detected.',
  CUT_INTO_PASSAGES: 'Note: long documents were cut into passages.',
  COPIES_LEFT_OUT: 'Note: copies did not shape the fit.',
  BOILERPLATE_LEFT_OUT: 'Note: repeated footers, signatures or notices are not read.',
});

export const remark = z.object({ code: remarkCode, message: z.string(), topic: z.int().optional() });

export type Remark = z.output<typeof remark>;

export interface FitReport {
  readonly documents: number;
  /** Documents with no term left. They have no topics, and are nobody's neighbours. */
  readonly emptyDocuments: number;
  /** The documents or passages that shaped the fit. The vocabulary's figures count these. */
  readonly texts: number;
  readonly terms: number;
  readonly tokens: number;
  /** Reasons to distrust the model. */
  readonly warnings: readonly Remark[];
  /** What was chosen for the user, or left out. */
  readonly notes: readonly Remark[];
}

/** A report with the fields that the first release did not store. */
export const completeReport = (
  report: Omit<FitReport, 'texts' | 'warnings' | 'notes'> & Partial<FitReport>,
): FitReport => ({
  texts: report.documents,
  warnings: [],
  notes: [],
  ...report,
});

/** This share of the documents is "many": about as much as a topic holds. */
const MANY = 0.05;
/** Short answers repeat one another by nature, so it takes more of them. */
const MANY_REPEATED = 0.2;
const LEAST_REPEATS = 3;

export const emptyRows = (counts: SparseMatrix): number =>
  rowSums(counts).filter((tokens) => tokens === 0).length;

/** A fit of a prepared corpus, as the remarks need it. */
export interface Outcome {
  readonly asked: FitSettings;
  /** Whether it started from an older model. */
  readonly warm: boolean;
  readonly corpus: PreparedCorpus;
  readonly report: FitReport;
  /** What the plugin saw, and made of it. */
  readonly matrix: PluginInput;
  readonly factors: Factors;
  readonly signed: boolean;
  readonly trace: Trace;
}

/** Whether a fit goes on from an older one for a fixed number of iterations, which need not converge by themselves. */
export const isUpdate = ({ warm, asked }: Outcome): boolean => warm && asked.stopping.rule === 'FIXED';

export function warningsOn(outcome: Outcome): Remark[] {
  const { asked, corpus, report, trace } = outcome;
  const { documents, emptyDocuments, texts } = report;
  const groups = repeatedRows(outcome.matrix);
  const repeats = groups.reduce((total, rows) => total + rows.length - 1, 0);
  const warnings: Remark[] = [];
  const warn = (code: Remark['code'], message: string) => warnings.push({ code, message });

  if (emptyDocuments >= MANY * documents) {
    warn(
      'MANY_EMPTY_DOCUMENTS',
      `${emptyDocuments} of ${documents} documents have no term left, and so no topics. Check that the right column was imported as their text, and see what the pipeline drops with \`analyze\`.`,
    );
  }
  if (corpus.copies >= MANY * documents) {
    const effect = asked.keepCopies ? 'shapes the topics and counts' : 'still counts';
    warn(
      'MANY_DUPLICATES',
      `${corpus.copies} of ${documents} documents are copies of another, and each ${effect} in prevalence. The corpus lists them as \`copies\`.`,
    );
  } else if (repeats >= MANY_REPEATED * texts) {
    warn(
      'MANY_DUPLICATES',
      `${repeats} of ${texts} texts have the very same terms as another. That is right for answers that many people gave. If they were imported twice, delete them and fit again.`,
    );
  }
  const { vectors } = outcome.matrix;
  const lacking =
    vectors &&
    rowSums(outcome.matrix).filter((weight, row) => weight > 0 && !rowOf(vectors, row).some(Boolean));
  if (lacking?.length) {
    warn(
      'VECTORS_MISSING',
      `${lacking.length} of ${texts} texts have no vector from ${quote(asked.encoder)}, so their words alone place them.`,
    );
  }
  warnings.push(...topicsOfOneText(groups, outcome));
  const converged =
    trace.stoppedBy !== 'FIXED' || trace.earlierStops.some(({ rule }) => rule === 'RELATIVE_GAIN');
  if (!converged && !isUpdate(outcome)) {
    warn(
      'NOT_CONVERGED',
      `The fit reached its limit of ${asked.stopping.maxIterations} iterations before it had converged. Raise stopping.maxIterations.`,
    );
  }
  if (asked.version && asked.version !== VERSION) {
    warn(
      'OTHER_VERSION',
      `These settings come from LatentQL ${quote(asked.version)}, and this is ${VERSION}, so the model may differ from the one that they describe.`,
    );
  }
  return warnings;
}

export function notesOn({ asked, corpus, report, factors, warm }: Outcome): Remark[] {
  const { boilerplate, copies, passageWords, documents } = corpus;
  const topics = factors.strengths.length;
  const { languages } = documents.analysis;
  const notes: Remark[] = [];
  const note = (code: Remark['code'], message: string) => notes.push({ code, message });

  if (asked.options.topics === undefined ? !warm : asked.options.topics !== topics)
    note(
      'TOPICS_CHOSEN',
      `The number of topics, ${topics}, was chosen for this corpus. Set \`topics\` for another.`,
    );
  if (asked.pipeline.analysis.languages === null && languages?.length) {
    const names = new Intl.DisplayNames('en', { type: 'language' });
    const named = languages.map((code) => `${names.of(code)} (${code})`);
    note(
      'LANGUAGES_DETECTED',
      `The texts were read as ${named.join(', ')}. Set pipeline.languages if that is wrong.`,
    );
  }
  if (asked.passageWords === undefined && passageWords > 0) {
    note(
      'CUT_INTO_PASSAGES',
      `The documents are long, so the fit saw ${report.texts} passages of about ${passageWords} words. Set passageWords to 0 to keep them whole.`,
    );
  }
  if (copies > 0 && !asked.keepCopies) {
    note(
      'COPIES_LEFT_OUT',
      `Copies of other documents, ${copies} in all, have mixtures but did not shape the topics. Set keepCopies to include them.`,
    );
  }
  if (boilerplate.length > 0) {
    const [{ text, documentCount }] = boilerplate;
    note(
      'BOILERPLATE_LEFT_OUT',
      `Repeated lines, ${boilerplate.length} in all, are not read, such as ${quote(text)} in ${documentCount} documents. Set keepBoilerplate to include them.`,
    );
  }
  return notes;
}

/** The groups of rows that have the same terms and weights. */
function repeatedRows({ rows, offsets, indices, values }: SparseMatrix): number[][] {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const firsts = new Map<number, number>();
  const groups = new Map<number, number[]>();
  for (let row = 0; row < rows; row++) {
    if (offsets[row] === offsets[row + 1]) continue;
    let hash = 0;
    for (let i = offsets[row]; i < offsets[row + 1]; i++)
      hash = (hash + mix(mix(1, indices[i]), bits[i])) | 0;
    const first = firsts.get(hash);
    if (first === undefined) firsts.set(hash, row);
    else if (groups.get(first)?.push(row) === undefined) groups.set(first, [first, row]);
  }
  return [...groups.values()];
}

/** The topics that owe more than half their weight to one group of equal rows. */
function topicsOfOneText(groups: number[][], { factors: { documents }, signed }: Outcome): Remark[] {
  const frequent = groups.filter((rows) => rows.length >= LEAST_REPEATS);
  if (frequent.length === 0) return [];
  const weightsOf = (rows: Iterable<number>) => {
    const weights = new Float64Array(documents.columns);
    for (const row of rows)
      forEachEntry(documents, row, (topic, value) => (weights[topic] += signed ? value ** 2 : value));
    return weights;
  };
  const totals = weightsOf(range(documents.rows));
  return frequent.flatMap((rows) =>
    Array.from(weightsOf(rows)).flatMap((weight, topic) => {
      if (!(weight > totals[topic] / 2)) return [];
      const message = `${Math.round((100 * weight) / totals[topic])}% of topic ${topic} comes from one text that occurs ${rows.length} times. If that is no subject, drop the topic or delete those documents.`;
      return { code: 'TOPIC_OF_ONE_TEXT' as const, message, topic };
    }),
  );
}
