import { keptSpans } from '../linguistics/token-filters.js';
import type { RunContext } from '../plugins/contract.js';
import type { Analysis } from '../text/analysis.js';
import { Analyzer } from '../text/analyzer.js';
import { countTerms, type Counter, type Counts } from '../text/counter.js';
import { mergeTallies, type Tally } from '../text/tally.js';
import { TermCounter } from '../text/term-counter.js';
import type { Texts } from '../text/texts.js';
import { Thread } from '../threads.js';
import type { Counting, HelperSetup } from './counting-thread.js';

/** A helper has to compile the code and learn the words anew, so none joins a short job, and they join one by one. */
const FIRST_HELPER_MS = 1000;
const NEXT_HELPER_MS = 250;
const BATCH_CHARACTERS = 50_000;

/** Counts texts by any pipeline, on as many of the `threads` as pay. The result does not depend on them. */
export async function countCorpus(
  texts: Texts,
  analysis: Analysis,
  { threads, signal }: RunContext,
): Promise<Counts> {
  let team: CountingTeam | undefined;
  try {
    const open = (learned: Analysis) => (team = new CountingTeam(learned, threads));
    return await countTerms(texts, analysis, signal, keptSpans, open);
  } finally {
    team?.close();
  }
}

/** Deals batches of texts to the helpers that have room, and counts the rest itself. */
class CountingTeam implements Counter {
  private readonly own: TermCounter;
  private readonly helpers: Helper[] = [];
  private readonly starting = new Set<Helper>();
  private readonly started = performance.now();
  /** Who has each text so far: 0 is this thread, and the helpers follow. */
  private readonly owners: number[] = [];
  private owner = 0;
  private characters = 0;

  constructor(
    private readonly analysis: Analysis,
    private readonly threads: number,
  ) {
    this.own = new TermCounter(new Analyzer(analysis, keptSpans));
  }

  add(text: string): void {
    if (this.characters > BATCH_CHARACTERS) this.nextBatch(text);
    this.characters += text.length + 1;
    this.owners.push(this.owner);
    (this.owner > 0 ? this.helpers[this.owner - 1] : this.own).add(text);
  }

  async tally(): Promise<Tally> {
    if (this.helpers.length === 0) return this.own.tally();
    const theirs = Promise.all(this.helpers.map((helper) => helper.tally()));
    return mergeTallies([this.own.tally(), ...(await theirs)], this.owners);
  }

  close(): void {
    for (const helper of [...this.helpers, ...this.starting]) helper.close();
  }

  private nextBatch(sample: string): void {
    const { helpers, starting } = this;
    helpers[this.owner - 1]?.send();
    const count = helpers.length + starting.size;
    if (
      count < this.threads - 1 &&
      performance.now() - this.started > FIRST_HELPER_MS + count * NEXT_HELPER_MS
    )
      starting.add(new Helper(this.analysis, sample.slice(0, 1000)));
    for (const helper of starting) if (helper.hasRoom && starting.delete(helper)) helpers.push(helper);
    this.owner = 1 + helpers.findIndex(({ hasRoom }) => hasRoom);
    this.characters = 0;
  }
}

/** A counter in a thread of its own. One that cannot start never has room, so the others do its share. */
class Helper implements Counter {
  private readonly room = new Int32Array(new SharedArrayBuffer(4));
  private readonly thread: Thread<Counting>;
  private batch: string[] = [];

  constructor(analysis: Analysis, sample: string) {
    const workerData: HelperSetup = { analysis, sample, room: this.room };
    this.thread = new Thread(new URL('./counting-thread.js', import.meta.url), { workerData });
  }

  get hasRoom(): boolean {
    return Atomics.load(this.room, 0) > 0;
  }

  add(text: string): void {
    this.batch.push(text);
  }

  send(): void {
    Atomics.sub(this.room, 0, 1);
    // A batch that fails ends the thread, so that the tally fails too.
    this.thread.call('add', [this.batch]).catch((error: unknown) => this.thread.close(error));
    this.batch = [];
  }

  tally(): Promise<Tally> {
    this.send();
    return this.thread.call('tally', []);
  }

  close(): void {
    void this.thread.close();
  }
}
