import { createHash } from 'node:crypto';
import pLimit from 'p-limit';
import { z } from 'zod';
import { LatentError, quote } from '../../errors.js';
import { sql } from '../../storage/sql.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import { newSecret, type Caller } from './roles.js';

export const keyInput = z.strictObject({ name: entityName, role: z.enum(['read', 'write']) });

export interface KeyListing extends Caller {
  readonly createdAt: Date;
  readonly revokedAt: Date | null;
}

/** A secret is 256 random bits, which nobody can guess, so a slow hash would add nothing. */
const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

/** API keys. Requests are checked against a copy in memory, so a check costs no query. */
export class Keys extends Service {
  /** Whether a key has been made. Revoked ones count, so that revoking the last opens nothing. */
  inUse = true;
  private callers = new Map<string, Caller>();
  private readonly inTurn = pLimit(1);

  identify(secret: string): Caller | undefined {
    return this.callers.get(hashOf(secret));
  }

  /** Reads the keys again. Readings take turns, so that an older never overwrites a newer. */
  refresh(): Promise<void> {
    const read = async () => {
      const keys = await this.app.database.query<Caller & { hash: string; revoked: boolean }>(
        sql`SELECT hash, name, role, revoked_at IS NOT NULL AS revoked FROM api_keys`,
      );
      this.inUse = keys.length > 0;
      this.callers = new Map(
        keys.flatMap(({ hash, name, role, revoked }) => (revoked ? [] : [[hash, { name, role }]])),
      );
      this.callers.set(hashOf(this.app.ownerKey), { name: '', role: 'owner' });
    };
    return this.inTurn(read);
  }

  /** Returns the secret, which is stored nowhere. */
  async create({ name, role }: z.output<typeof keyInput>): Promise<string> {
    const secret = newSecret();
    const created = await this.app.database.query(sql`
      INSERT INTO api_keys (hash, name, role) VALUES (${hashOf(secret)}, ${name}, ${role}) ON CONFLICT DO NOTHING RETURNING name`);
    if (created.length === 0)
      throw new LatentError(
        'ALREADY_EXISTS',
        `There is already a key named ${quote(name)}. Revoke it, or choose another name.`,
      );
    await this.publish();
    return secret;
  }

  list(): Promise<KeyListing[]> {
    return this.app.database.query<KeyListing>(
      sql`SELECT name, role, created_at AS "createdAt", revoked_at AS "revokedAt" FROM api_keys ORDER BY created_at`,
    );
  }

  async revoke(name: string): Promise<void> {
    const revoked = await this.app.database.query(
      sql`UPDATE api_keys SET revoked_at = now() WHERE name = ${name} AND revoked_at IS NULL RETURNING name`,
    );
    if (revoked.length === 0)
      throw new LatentError(
        'NOT_FOUND',
        `No working key is named ${quote(name)}. See \`latentql keys list\`.`,
      );
    await this.publish();
  }

  /** Forgets all keys, so that a server on loopback asks for none. */
  async reset(): Promise<void> {
    await this.app.database.query(sql`DELETE FROM api_keys`);
    await this.publish();
  }

  /** Puts a change of the keys into force, here at once and in other processes as they hear of it. */
  async publish(): Promise<void> {
    await this.app.database.query(sql`NOTIFY latentql_keys`);
    await this.refresh();
  }
}
