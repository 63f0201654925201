import { z } from 'zod';

export const MAX_LABEL_LENGTH = 200;

export const topicLabel = z
  .string()
  .min(1)
  .max(MAX_LABEL_LENGTH)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'a label has no control characters');

export const topicLabels = z.record(z.string().regex(/^(0|[1-9]\d*)$/), topicLabel);

/** People's own labels, by the index of the topic. */
export type Labels = Readonly<z.output<typeof topicLabels>>;
