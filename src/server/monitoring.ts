import express, { type RequestHandler, type Router } from 'express';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { App } from '../services/app.js';
import { sql } from '../storage/sql.js';
import { callerOf } from './gate.js';

/** Liveness and readiness. They tell nothing of the data, so they need no key. */
export function probes(app: App): Router {
  return express
    .Router()
    .get('/healthz', (_request, response) => void response.json({ status: 'ok' }))
    .get('/readyz', async (_request, response) => {
      const status = await app.readiness();
      response.status(status === 'ok' ? 200 : 503).json({ status });
    });
}

/** Prometheus metrics, and the log of requests. */
export class Monitor {
  private readonly registry = new Registry();
  private readonly requests = new Histogram({
    name: 'latentql_request_seconds',
    help: 'The time taken to answer HTTP requests.',
    labelNames: ['route', 'status'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
    registers: [this.registry],
  });

  constructor(private readonly app: App) {
    const registers = [this.registry];
    collectDefaultMetrics({ register: this.registry });
    const runs = new Histogram({
      name: 'latentql_job_run_seconds',
      help: 'The time that runs of jobs have taken in this process.',
      labelNames: ['kind', 'outcome'],
      buckets: [0.1, 1, 10, 60, 600, 3600],
      registers,
    });
    app.worker?.on('run', ({ kind, outcome, seconds }) => runs.observe({ kind, outcome }, seconds));
    new Gauge({
      name: 'latentql_jobs',
      help: 'The jobs in the database, of all processes.',
      labelNames: ['kind', 'status'],
      registers,
      async collect() {
        // The other metrics matter most when the database is away.
        const counts = await app.database
          .query<{ kind: string; status: string; count: number }>(
            sql`SELECT kind, status, count(*)::integer FROM jobs GROUP BY kind, status`,
          )
          .catch(() => []);
        this.reset();
        for (const { count, ...labels } of counts) this.set(labels, count);
      },
    });
    new Gauge({
      name: 'latentql_cache_bytes',
      help: 'The size of the loaded models and indexes.',
      registers,
      collect() {
        this.set(app.cache.bytes);
      },
    });
  }

  /** Records a route's pattern and never its address, which may hold a query or a name. */
  readonly observe: RequestHandler = (request, response, next) => {
    const started = performance.now();
    const isGraphql = request.path === '/graphql';
    response.on('finish', () => {
      const seconds = (performance.now() - started) / 1000;
      const route = isGraphql ? '/graphql' : String((request.route as { path?: unknown })?.path ?? 'other');
      const { statusCode: status } = response;
      this.requests.observe({ route, status }, seconds);
      const caller = callerOf(response)?.name || undefined;
      this.app.log.info({ method: request.method, route, status, seconds, caller }, 'request');
    });
    next();
  };

  readonly report: RequestHandler = async (_request, response) => {
    response.type(this.registry.contentType).send(await this.registry.metrics());
  };
}
