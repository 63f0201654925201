/** A thread that parses files. */
import { serve } from '../threads.js';
import { faultOf, parsers, type Parsers } from './parsers.js';

const parsing = {
  parse: (parser: keyof Parsers, inputs: unknown[]) =>
    (Reflect.apply(parsers[parser], undefined, inputs) as Promise<unknown>).then(
      (result) => ({ result }),
      (error) => ({ fault: faultOf(error) }),
    ),
};

export type Parsing = typeof parsing;
serve(parsing);
