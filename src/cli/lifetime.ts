import type { Command } from 'commander';
import { integer, setting } from './options.js';

export interface ProcessFlags {
  readonly drainSeconds: number;
}

/** Work in progress gets only this long after Ctrl-C, since whoever pressed it is waiting. */
const INTERRUPT_GRACE_MS = 500;

/** The options of the commands that run until they are stopped. */
export function withProcessOptions(command: Command, defaults: { jobs: number; logLevel: string }): Command {
  const count = (flags: string, description: string, fallback: number) =>
    setting(flags, description).default(fallback).argParser(integer);
  return command
    .addOption(setting('--host <address>', 'the address to listen on').default('127.0.0.1'))
    .addOption(count('--jobs <count>', 'how many jobs this process runs at once', defaults.jobs))
    .addOption(
      setting('--cache-megabytes <size>', 'memory for loaded models (default: a quarter of all)').argParser(
        integer,
      ),
    )
    .addOption(count('--drain-seconds <time>', 'how long SIGTERM waits for requests and jobs', 5))
    .addOption(
      setting('--log-level <level>', 'silent, error, warn, info or debug').default(defaults.logLevel),
    );
}

/** Resolves at SIGINT or SIGTERM, with the time that work in progress gets. */
export function untilStopped({ drainSeconds }: ProcessFlags): Promise<number> {
  return new Promise((resolve) => {
    const stop = (signal: string) => {
      resolve(signal === 'SIGTERM' ? 1000 * drainSeconds : INTERRUPT_GRACE_MS);
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}
