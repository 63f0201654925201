import { z } from 'zod';
import type { AppOptions } from '../services/settings.js';

const origin = z
  .url({ protocol: /^https?$/, error: 'expected an origin, such as https://app.example.com' })
  .transform((text) => new URL(text).origin);

export const serverSettings = z.object({
  host: z.string().min(1).default('127.0.0.1'),
  /** 0 picks a free port. */
  port: z.int().min(0).max(65_535).default(4000),
  /** The sites whose pages may call the server, besides its own. */
  origins: z.array(origin).default([]),
  /** Requests a second, for each key. */
  rateLimit: z.int().min(1).default(10_000),
  /** The size of a GraphQL request, once decompressed, and of its answer. */
  maxBodyMegabytes: z.int().min(1).max(500).default(64),
});

export type ServerSettings = z.output<typeof serverSettings>;
export type ServerOptions = AppOptions & z.input<typeof serverSettings>;
