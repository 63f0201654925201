import type { MessagePort } from 'node:worker_threads';
import pg from 'pg';
import { PortSocket } from './embedded/port-socket.js';
import { SESSION_SETTINGS } from './session.js';

/** How a thread reaches the database: PostgreSQL by URL, or the embedded one through a port of its own. */
export type DatabaseAddress = { readonly url: string } | { readonly port: MessagePort };

/** They are set by a statement, since a pooler refuses start-up options and those in a URL would replace ours. */
const SET_UP_SESSION = Object.entries(SESSION_SETTINGS)
  .map(([name, value]) => `SELECT set_config('${name}', '${value}', false);`)
  .join('');

export function poolConfig(address: DatabaseAddress): pg.PoolConfig {
  if ('port' in address)
    return { user: 'postgres', database: 'postgres', ssl: false, stream: () => new PortSocket(address.port) };
  return {
    connectionString: asPsqlReadsIt(address.url),
    keepAlive: true,
    connectionTimeoutMillis: 30_000,
    onConnect: (client) => client.on('error', () => {}).query(SET_UP_SESSION),
  };
}

export function openPool(address: DatabaseAddress, config: pg.PoolConfig = {}): pg.Pool {
  // A connection that breaks fails the query that uses it and is then replaced, so the events need no handling.
  return new pg.Pool({ ...poolConfig(address), ...config })
    .on('error', () => {})
    .on('connect', (client) => client.on('error', () => {}));
}

/** By default the driver takes every `sslmode` for verify-full, and so refuses a private certificate. */
function asPsqlReadsIt(url: string): string {
  const [place, search = ''] = url.split(/\?(.*)/s);
  const parameters = new URLSearchParams(search);
  for (const name of ['sslmode', 'sslrootcert']) {
    const inherited = process.env[`PG${name.toUpperCase()}`];
    if (inherited && !parameters.has(name)) parameters.set(name, inherited);
  }
  if (!/^(prefer|require|verify-)/.test(parameters.get('sslmode') ?? '')) return url;
  if (!parameters.has('uselibpqcompat')) parameters.set('uselibpqcompat', 'true');
  return `${place}?${parameters}`;
}
