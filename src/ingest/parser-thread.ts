import pLimit from 'p-limit';
import { Thread, ThreadPool } from '../threads.js';
import type { Parsing } from './parser-worker.js';
import { expansionOf, faultFrom, type Parsers } from './parsers.js';
import { FileFault } from './rows.js';

const HEAP_MB = 2048;
const IDLE_MS = 10_000;
const MS_PER_MEGABYTE = 2000;

const startParser = () =>
  new Thread<Parsing>(new URL('./parser-worker.js', import.meta.url), {
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });

/**
 * Runs the parsers that take a whole file in one step on another thread, one file at a time. Requests are answered
 * meanwhile, and a file that would take endless time or memory costs only this thread. The thread starts when needed
 * and ends when idle.
 */
export class ParserThread {
  private readonly pool = new ThreadPool(startParser, IDLE_MS);
  private readonly oneAtATime = pLimit(1);

  /** `patience` is the milliseconds allowed for a small file; a large one gets more. */
  constructor(private readonly patience = 30_000) {}

  run<Parser extends keyof Parsers>(parser: Parser, ...inputs: Parameters<Parsers[Parser]>) {
    return this.oneAtATime(() => this.parse(parser, inputs)) as ReturnType<Parsers[Parser]>;
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async parse(parser: keyof Parsers, inputs: [{ length: number }, ...unknown[]]): Promise<unknown> {
    const megabytes = (inputs[0].length / 2 ** 20) * expansionOf(parser);
    const allowed = Math.ceil(this.patience + megabytes * MS_PER_MEGABYTE);
    const signal = AbortSignal.timeout(allowed);
    const reply = await this.pool
      .call('parse', [parser, inputs], { signal })
      .catch((error: NodeJS.ErrnoException) => {
        const tooLarge = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
        if (!tooLarge && !signal.aborted) throw error;
        const limit = tooLarge ? `${HEAP_MB} MB of memory` : `${Math.round(allowed / 1000)} s`;
        const message = `parsing it takes more than ${limit}. Split it, or save its text in a simpler format.`;
        throw new FileFault(message, undefined, 'LIMIT_EXCEEDED');
      });
    if ('fault' in reply) throw faultFrom(reply.fault);
    return reply.result;
  }
}
