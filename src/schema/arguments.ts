import { Arg, Ctx, ID, Mutation } from 'type-graphql';
import { z } from 'zod';
import { Job, type JobClass } from '../entities/job.js';
import { MAX_TEXT_LENGTH } from '../ingest/document.js';
import { documentFilter } from '../storage/document-filter.js';
import type { Context } from './context.js';
import { Input, Inputs } from './option-types.js';

export const MAX_PAGE_SIZE = 10_000;
export const MAX_TEXTS = 10_000;

export const pageSize = z.int().min(0).max(MAX_PAGE_SIZE, `the limit is ${MAX_PAGE_SIZE}`);
const first = (fallback: number) => pageSize.default(fallback).describe('How many to return.');
const after = z.string().optional().describe('Start after the item with this cursor.');

/** How many items of a list or a ranking to return. */
export const First = (fallback: number): ParameterDecorator => Input('first', first(fallback));

/** The arguments `first` and `after`, as a `PageRequest`. */
export const Paged = (fallback: number): ParameterDecorator => Inputs({ first: first(fallback), after });

const filter = documentFilter.optional();

export const Filter = (): ParameterDecorator => Input('filter', filter);

/** The name by which an entity is addressed, as the argument `name`. */
export const NameOf = (entity: string, name = entity): ParameterDecorator =>
  Input(name, z.string().describe(`The name of the ${entity}.`));

export const IdOf = (entity: string) => Arg('id', () => ID, { description: `The id of the ${entity}.` });

/** A text is read in one step, so it may be no longer than a document. */
export const anyText = z.string().max(MAX_TEXT_LENGTH, `the limit is ${MAX_TEXT_LENGTH} characters`);

export const Texts = (description: string): ParameterDecorator =>
  Input('texts', z.array(anyText).max(MAX_TEXTS, `the limit is ${MAX_TEXTS} texts`).describe(description));

const waitOption = z.boolean().default(false).describe('Answer only once the job has finished.');

/** A mutation whose method takes one input and queues a job. It gains the argument `wait`. */
export const JobMutation =
  (Type: JobClass, description: string) =>
  (prototype: object, method: string, descriptor: PropertyDescriptor): void => {
    const submit = descriptor.value as (input: unknown) => Promise<Job>;
    descriptor.value = async function (input: unknown, wait: boolean, { app }: Context) {
      const job = await submit.call(this, input);
      return wait ? app.queue.finished(job) : job;
    };
    Input('wait', waitOption)(prototype, method, 1);
    Ctx()(prototype, method, 2);
    Mutation(() => Type, { description })(prototype, method, descriptor);
  };
