import { z } from 'zod';
import { choice } from '../../options.js';

export const importMode = choice('ImportMode', 'What becomes of the documents that a corpus already has.', {
  add: 'They all stay. A row whose key is taken becomes a new document.',
  update: 'A row changes the document that has its key.',
  replace: 'The file takes the place of what an earlier import of a file of that name brought.',
});

export const writeOptions = z.strictObject({
  mode: importMode
    .optional()
    .describe(
      'Add rows as new, update documents by key, or replace what this file brought before. By default it updates, but never other text under a guessed key.',
    ),
});

export type WriteOptions = z.output<typeof writeOptions>;
