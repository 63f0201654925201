/**
 * One process at a time may open a data directory. Each contender leaves a claim and then looks for others, so
 * two can never both miss each other. A claim holds for as long as its process lives.
 */
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { LatentError } from '../../errors.js';
import { Beacon } from './beacon.js';
import { beaconOf, isOnThisMachine, livingClaims, thisProcess, type Claim, type Contact } from './claims.js';

export interface DirectoryLock {
  readonly beacon?: Beacon;
  /** Tells other commands where to reach this process. */
  publish(contact: Contact): void;
  release(): void;
}

export interface Tenure {
  /** The process is a command, which others may wait for. */
  readonly isTemporary?: boolean;
  /** Other commands must not use its server. */
  readonly isPrivate?: boolean;
}

/** Contenders that have seen each other both step back, for a random time, and try again. */
const TRIES = 5;

export async function lockDirectory(
  directory: string,
  { isTemporary, isPrivate }: Tenure = {},
): Promise<DirectoryLock> {
  fs.mkdirSync(directory, { recursive: true, mode: 0o700 });
  for (let left = TRIES; ; left--) {
    const file = join(directory, `${randomUUID()}.lock`);
    const beacon = await Beacon.light(beaconOf(file));
    const claim = (contact?: Contact) => {
      const claimant = { ...thisProcess(), isTemporary, ...contact };
      fs.writeFileSync(`${file}.new`, JSON.stringify(claimant), { flush: true, mode: 0o600 });
      fs.renameSync(`${file}.new`, file);
    };
    const publish = (contact: Contact) => {
      // Without a beacon, a command cannot know that it has guests, and would end under them.
      if (isPrivate || (isTemporary && !beacon)) return;
      claim(contact);
      beacon?.open();
    };
    const release = () => {
      fs.rmSync(file, { force: true });
      beacon?.close();
    };

    claim();
    const rival = (await livingClaims(directory)).find((other) => other.file !== file);
    if (!rival) return { beacon, publish, release };
    release();
    if (left === 1 || rival.claimant?.url) throw inUse(directory, rival);
    await setTimeout(20 + 60 * Math.random());
  }
}

export function inUse(directory: string, { file, claimant }: Claim): LatentError {
  const serves = claimant?.url ? `, which serves ${claimant.url}` : '';
  const owner = claimant
    ? `process ${claimant.pid} on ${claimant.host}${serves}`
    : 'a process whose claim cannot be read';
  const isSurelyAlive = claimant && isOnThisMachine(claimant) && fs.existsSync(beaconOf(file));
  const remedy = isSurelyAlive
    ? 'Stop it, reach it with --url, or choose another --data-dir.'
    : `If that has ended, delete ${file}.`;
  return new LatentError(
    'DIRECTORY_IN_USE',
    `The data directory ${directory} is in use by ${owner}. ${remedy}`,
  );
}
