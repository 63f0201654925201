import { z } from 'zod';

/** The name of a corpus, model or other entity. It may appear in an address, so "." and ".." will not do. */
export const entityName = z
  .string()
  .min(1)
  .max(200)
  .regex(
    /^(?!\.\.?$)(?!\s)[^\p{Cc}\p{Cs}]+(?<!\s)$/u,
    'a name has no control characters, and no space at either end',
  );

export const isUuid = (text: string): boolean => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(text);
