import { randomBytes } from 'node:crypto';
import { LatentError } from '../../errors.js';

/** Each role may do all that those before it may. The owner is whoever can open the database itself. */
const ROLES = ['read', 'write', 'owner'] as const;

export type Role = (typeof ROLES)[number];

export interface Caller {
  /** The name of the key, for logs and rate limits. */
  readonly name: string;
  readonly role: Role;
}

export function requireRole({ role }: Caller, needed: Role): void {
  if (ROLES.indexOf(role) >= ROLES.indexOf(needed)) return;
  throw new LatentError(
    'FORBIDDEN',
    needed === 'owner'
      ? 'No key allows this. Run the command with --data-dir or --database-url, and without --url.'
      : 'This key is read-only. Use one made with `latentql keys create NAME --write`.',
  );
}

export const newSecret = (): string => `lql_${randomBytes(32).toString('base64url')}`;
