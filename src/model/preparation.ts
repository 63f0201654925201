/** From documents to the texts that shape a fit: without boilerplate and copies, and in passages if they are long. */
import { z } from 'zod';
import { selectRows, sum } from '../math/matrix.js';
import type { RunContext } from '../plugins/contract.js';
import type { Counts } from '../text/counter.js';
import { settleLanguages } from '../text/languages/usage.js';
import type { Analysis } from '../text/pipeline.js';
import { countCorpus } from './counting.js';
import {
  flatMapped,
  gathered,
  textOf,
  textsOf,
  withText,
  type Documents,
  type ModelDocument,
} from './documents.js';
import { partOf } from './encoding.js';
import { cutPassages, PASSAGE_WORDS } from './passages.js';
import { findRepetition, type Boilerplate, type Repetition } from './repetition.js';
import { withoutSentences } from './sentences.js';

/**
 * A corpus is cut into passages if most of its words are in documents longer than this. Half the words of newsgroup
 * posts or of news articles are in texts under 500 words, each about one thing.
 */
const LONG_WORDS = 1000;
const LEAST_PASSAGE_WORDS = 10;

export const preparationOptions = {
  passageWords: z
    .int()
    .refine(
      (words) => words === 0 || words >= LEAST_PASSAGE_WORDS,
      `expected 0, or at least ${LEAST_PASSAGE_WORDS}`,
    )
    .optional()
    .describe(
      `Fit on passages of about this many words, or with 0 on whole documents. By default ${PASSAGE_WORDS} if most words are in documents of over ${LONG_WORDS}.`,
    ),
  keepCopies: z
    .boolean()
    .optional()
    .describe('Let every copy of a document shape the fit, and not only the first.'),
  keepBoilerplate: z
    .boolean()
    .optional()
    .describe('Also read the footers, signatures and notices that many documents repeat.'),
};

export type Preparation = Readonly<z.output<z.ZodObject<typeof preparationOptions>>>;

/** A corpus as a fit takes it. It is plain data, which fits by several plugins may share. */
export interface PreparedCorpus {
  /** A row for each document. */
  readonly documents: Counts;
  /** The texts that shape the fit: the numbers of some documents, or the counts of their passages. */
  readonly shaping: Int32Array | Counts;
  /** The documents, and the texts that shape the fit, if that was asked for. */
  readonly held?: {
    readonly documents: readonly ModelDocument[];
    readonly training: readonly ModelDocument[];
  };
  /** What was left out of the documents. */
  readonly boilerplate: readonly Boilerplate[];
  /** The documents that are copies of an earlier one, whether or not they were left out. */
  readonly copies: number;
  /** 0 if the documents are whole. */
  readonly passageWords: number;
}

/** `read` is called several times. With `hold`, the texts are kept for a plugin that needs more than counts. */
export async function prepareCorpus(
  read: () => Documents,
  settings: Preparation & { readonly pipeline: { readonly analysis: Analysis } },
  {
    hold,
    repetition,
    ...context
  }: RunContext & { readonly hold?: boolean; readonly repetition?: Repetition },
): Promise<PreparedCorpus> {
  const { originals, lengths, hasBoilerplate, ...found } =
    repetition ?? (await findRepetition(read, context.signal));
  const boilerplate = settings.keepBoilerplate ? [] : found.boilerplate;
  const hashes = new Set(boilerplate.map(({ hash }) => hash));
  const shapesFit = (row: number) => settings.keepCopies || originals[row] === row;
  const rows = Int32Array.from(originals.keys()).filter(shapesFit);
  const passageWords = settings.passageWords ?? passageWordsFor(rows.map((row) => lengths[row]));

  const cleaned = () =>
    flatMapped(read(), (document, row) =>
      hasBoilerplate[row] ? withText(document, withoutSentences(textOf(document), hashes)) : document,
    );
  const shaping = () =>
    flatMapped(cleaned(), (document, row) => (shapesFit(row) ? passagesOf(document, passageWords) : []));

  const analysis = await settleLanguages(textsOf(cleaned()), settings.pipeline.analysis, context.signal);
  const documents = await countCorpus(textsOf(cleaned()), analysis, context);
  return {
    documents,
    shaping: passageWords > 0 ? await countCorpus(textsOf(shaping()), documents.analysis, context) : rows,
    held: hold ? { documents: await gathered(cleaned()), training: await gathered(shaping()) } : undefined,
    boilerplate,
    copies: originals.filter((original, row) => original !== row).length,
    passageWords,
  };
}

/** A row for each text that shapes the fit. It is `documents` itself, if they all do. */
export function trainingCounts({ documents, shaping }: PreparedCorpus): Counts {
  if ('matrix' in shaping) return shaping;
  if (shaping.length === documents.matrix.rows) return documents;
  return { ...documents, matrix: selectRows(documents.matrix, shaping) };
}

const passageWordsFor = (lengths: Int32Array): number =>
  sum(lengths.filter((length) => length > LONG_WORDS)) > sum(lengths) / 2 ? PASSAGE_WORDS : 0;

/** A document's passages, or with 0 `words` itself. */
export function passagesOf(document: ModelDocument, words: number): ModelDocument[] {
  if (words === 0) return [document];
  const text = textOf(document);
  return cutPassages(text, words).map(({ start, end }, part, { length }) =>
    partOf(document, text.slice(start, end), part, length),
  );
}
