/** Counts the batches of texts that it is sent. */
import { workerData } from 'node:worker_threads';
import type { Analysis } from '../text/analysis.js';
import { Analyzer } from '../text/analyzer.js';
import { usesGrammar } from '../text/grammar.js';
import { TermCounter } from '../text/term-counter.js';
import { serve } from '../threads.js';

export interface HelperSetup {
  readonly analysis: Analysis;
  /** A text to rehearse on, which loads the dictionaries and taggers that the others will need. */
  readonly sample: string;
  /** In shared memory: how many more batches the helper will take. */
  readonly room: Int32Array;
}

/** It takes no more than this many batches ahead, so nobody waits long for it at the end. */
const BACKLOG = 3;

const { analysis, sample, room } = workerData as HelperSetup;
const grammar = usesGrammar(analysis)
  ? (await import('../linguistics/token-filters.js')).keptSpans
  : undefined;
const counter = new TermCounter(new Analyzer(analysis, grammar));
new Analyzer(analysis, grammar).scan(sample);
Atomics.store(room, 0, BACKLOG);

const moved: ArrayBuffer[] = [];
const counting = {
  add(batch: string[]): void {
    for (const text of batch) counter.add(text);
    Atomics.add(room, 0, 1);
  },
  tally() {
    const tally = counter.tally();
    moved.push(tally.matrix.indices.buffer as ArrayBuffer, tally.matrix.values.buffer as ArrayBuffer);
    return tally;
  },
};

export type Counting = typeof counting;
serve(counting, moved);
