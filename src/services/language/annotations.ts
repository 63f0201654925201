import { z } from 'zod';
import { LatentError } from '../../errors.js';
import type { AnnotationPart, OverallSentiment } from '../../linguistics/reader.js';
import { rulesInput, type Rules } from '../../linguistics/rules.js';
import { pacer } from '../../pacer.js';
import { batchesOf } from '../../storage/batches.js';
import { Service } from '../service.js';
import annotateTask, { type AnnotationOrder, type PagedAnnotation } from './annotate-task.js';
import { Annotators } from './annotators.js';

const MAX_TEXT_LENGTH = 5_000_000;

/** The most tokens, entities and so on that a thread holds for one text: about 100 MB of them. */
const MAX_ITEMS = 500_000;

/** The most that the lists of one request may take as JSON. That is more than `MAX_ITEMS` tokens do. */
const MAX_REQUEST_BYTES = 100_000_000;

/** Short texts share a task up to this many characters, which is a fraction of a second's work. */
const TASK_CHARACTERS = 50_000;

export const textToAnnotate = z
  .string()
  .max(MAX_TEXT_LENGTH, `the limit is ${MAX_TEXT_LENGTH} characters`)
  .describe('English, Chinese or both.');

export const readerChoice = {
  annotators: z
    .array(z.string())
    .max(20)
    .default([])
    .describe('The names of annotators to use in place of the built-in steps.'),
  rules: rulesInput.optional(),
};

/** How to annotate. */
export interface ReaderChoice {
  readonly annotators: readonly string[];
  readonly rules?: Rules;
}

/** One field's wish: a list of a text's annotation, or without `part` only its overall sentiment. */
export interface Wish {
  readonly text: string;
  readonly part?: AnnotationPart;
}

export interface Findings {
  readonly overall: OverallSentiment;
  readonly lists: ReadonlyMap<AnnotationPart, readonly unknown[]>;
}

/** Each text once, with all the parts that are wished of it, in groups that make one task each. */
function tasksFor(wishes: readonly Wish[]): Iterable<AnnotationOrder[]> {
  const partsOf = new Map(wishes.map(({ text }) => [text, new Set<AnnotationPart>()]));
  for (const { text, part } of wishes) if (part) partsOf.get(text)!.add(part);
  const orders = Array.from(partsOf, ([text, parts]) => ({ text, parts: [...parts] }));
  return batchesOf(orders, ({ text }) => text.length, { items: Infinity, size: TASK_CHARACTERS });
}

async function unpack({ overall, pages }: PagedAnnotation, pace: () => Promise<void>): Promise<Findings> {
  const lists = new Map<AnnotationPart, unknown[]>();
  for (const [part, page] of pages) {
    if (!lists.has(part)) lists.set(part, []);
    lists.get(part)!.push(...(JSON.parse(page) as unknown[]));
    await pace();
  }
  return { overall, lists };
}

/** Annotates texts for a request. Only what is asked for is kept, up to a limit for the whole request. */
export class Annotations extends Service {
  private readonly annotators = this.app.use(Annotators);
  /** For each request, which its signal stands for, the bytes of the lists that it has been given. */
  private readonly given = new WeakMap<AbortSignal, number>();

  async find(
    wishes: readonly Wish[],
    { annotators: names, rules }: ReaderChoice,
    signal: AbortSignal,
  ): Promise<Findings[]> {
    const annotators = await this.annotators.ready(names);
    const pace = pacer(signal);
    const found = new Map<string, Findings>();
    for (const texts of tasksFor(wishes)) {
      const order = { texts, annotators, rules, maxItems: MAX_ITEMS };
      for (const [i, annotation] of (await this.app.threads.run(annotateTask, order, { signal })).entries()) {
        this.count(annotation, signal);
        found.set(texts[i].text, await unpack(annotation, pace));
      }
    }
    return wishes.map(({ text }) => found.get(text)!);
  }

  private count({ pages }: PagedAnnotation, request: AbortSignal): void {
    const bytes = pages.reduce((sum, [, page]) => sum + page.length, this.given.get(request) ?? 0);
    this.given.set(request, bytes);
    if (bytes > MAX_REQUEST_BYTES)
      throw new LatentError(
        'LIMIT_EXCEEDED',
        `The annotations of this request take more than ${MAX_REQUEST_BYTES / 1e6} MB. Ask for fewer documents at a time, or for fewer of their lists.`,
      );
  }
}
