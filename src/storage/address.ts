import type { MessagePort } from 'node:worker_threads';
import pg from 'pg';
import { PortSocket } from './embedded/port-socket.js';

/** How a thread reaches the database: PostgreSQL by URL, or the embedded one through a port of its own. */
export type DatabaseAddress = { readonly url: string } | { readonly port: MessagePort };

export function poolConfig(address: DatabaseAddress): pg.PoolConfig {
  if ('url' in address)
    return { connectionString: address.url, keepAlive: true, connectionTimeoutMillis: 30_000 };
  return { user: 'postgres', database: 'postgres', ssl: false, stream: () => new PortSocket(address.port) };
}

export function openPool(address: DatabaseAddress, config: pg.PoolConfig = {}): pg.Pool {
  // A connection that breaks fails the query that uses it and is then replaced, so the events need no handling.
  return new pg.Pool({ ...poolConfig(address), ...config })
    .on('error', () => {})
    .on('connect', (client) => client.on('error', () => {}));
}
