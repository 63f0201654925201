import { LatentError } from '../errors.js';

/** A token bucket for each caller, which holds one second's requests. */
export class RateLimit {
  private readonly buckets = new Map<string, { tokens: number; time: number }>();

  constructor(private readonly perSecond: number) {}

  take(caller: string): void {
    const { perSecond, buckets } = this;
    const time = performance.now();
    const last = buckets.get(caller);
    const tokens = last
      ? Math.min(perSecond, last.tokens + (perSecond * (time - last.time)) / 1000)
      : perSecond;
    if (tokens < 1)
      throw new LatentError(
        'RATE_LIMITED',
        `The rate limit is ${perSecond} requests a second. Try again in a second.`,
      );
    buckets.set(caller, { tokens: tokens - 1, time });
  }
}
