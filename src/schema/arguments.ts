import { z } from 'zod';
import { Input } from './option-types.js';

export const MAX_PAGE_SIZE = 10_000;
export const MAX_TEXTS = 10_000;

/** How many items of a list or a ranking to return. */
export const First = (fallback: number): ParameterDecorator =>
  Input(
    'first',
    z
      .int()
      .min(0)
      .max(MAX_PAGE_SIZE, `the limit is ${MAX_PAGE_SIZE}`)
      .default(fallback)
      .describe('How many to return.'),
  );

export const After = (): ParameterDecorator =>
  Input('after', z.string().optional().describe('Start after the item with this cursor.'));

/** The name by which an entity is addressed, as the argument `name`. */
export const NameOf = (entity: string, name = entity): ParameterDecorator =>
  Input(name, z.string().describe(`The name of the ${entity}.`));

export const Texts = (description: string): ParameterDecorator =>
  Input('texts', z.array(z.string()).max(MAX_TEXTS, `the limit is ${MAX_TEXTS} texts`).describe(description));
