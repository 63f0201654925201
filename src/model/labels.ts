import { z } from 'zod';

export const topicLabel = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'a label has no control characters');

export const topicLabels = z.record(z.string().regex(/^(0|[1-9]\d*)$/), topicLabel);

/** People's own labels, by the index of the topic. */
export type Labels = Readonly<z.output<typeof topicLabels>>;
