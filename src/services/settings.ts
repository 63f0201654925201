import { z } from 'zod';
import { totalMemory, usableCores } from '../machine.js';

const quarterOfMemory = () => Math.ceil(totalMemory() / 4 / 2 ** 20);

/** How a LatentQL process is set up. */
export const appSettings = z.object({
  dataDir: z.string().min(1).default('.latentql'),
  /** If given, PostgreSQL takes the place of the data directory. */
  databaseUrl: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'expected a postgres:// URL')
    .optional(),
  /** Modules whose default exports are plugins. */
  plugins: z.array(z.string()).default([]),
  /** Encoders that a fit may name, each by its hub name, its folder or MODEL@URL. */
  encoders: z.array(z.string().min(1)).default([]),
  /** The threads that one job may use. */
  threads: z
    .int()
    .min(1)
    .max(256)
    .default(() => usableCores()),
  /** How many jobs run at once in this process. With 0 it leaves them all to other workers. */
  jobs: z.int().min(0).max(256).default(2),
  /** How many jobs may be queued or running, in all processes together. */
  maxQueuedJobs: z.int().min(1).default(10_000),
  /** Run no jobs if another process on the database does. It is for commands that will soon exit. */
  yieldJobs: z.boolean().default(false),
  cacheMegabytes: z.int().min(1).default(quarterOfMemory),
  /** Lets crawls reach loopback and private networks. */
  allowPrivateAddresses: z.boolean().default(false),
  logLevel: z.enum(['silent', 'error', 'warn', 'info', 'debug']).default('warn'),
});

export type AppOptions = z.input<typeof appSettings>;
export type AppSettings = z.output<typeof appSettings>;
