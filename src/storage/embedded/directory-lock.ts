/**
 * One process at a time may open a data directory. Each contender leaves a claim and then looks for others, so
 * two can never both miss each other. A claim holds for as long as its process lives.
 */
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { LatentError } from '../../errors.js';

/** How other commands reach a server. Only who may read the directory learns the key. */
export interface Contact {
  readonly url: string;
  readonly key: string;
}

export interface Owner extends Partial<Contact> {
  readonly host: string;
  readonly pid: number;
  /** Tells the process from a later one with the same id, where the system can. */
  readonly birth?: string;
}

export interface DirectoryLock {
  /** Tells other commands where to reach this process. */
  publish(contact: Contact): void;
  release(): void;
}

const TRIES = 5;

export async function lockDirectory(directory: string): Promise<DirectoryLock> {
  fs.mkdirSync(directory, { recursive: true, mode: 0o700 });
  const file = join(directory, `${randomUUID()}.lock`);
  const self: Owner = { host: hostname(), pid: process.pid, birth: birthOf(process.pid) };
  const claim = (contact?: Contact) => {
    fs.writeFileSync(`${file}.new`, JSON.stringify({ ...self, ...contact }), { flush: true, mode: 0o600 });
    fs.renameSync(`${file}.new`, file);
  };
  const release = () => fs.rmSync(file, { force: true });

  for (let left = TRIES; ; left--) {
    claim();
    const rival = claims(directory).find((other) => other.file !== file);
    if (!rival) return { publish: claim, release };
    release();
    if (left === 1 || rival.url) throw inUse(directory, rival);
    await setTimeout(20 + 60 * Math.random());
  }
}

/** The process of this machine that has the directory open, if there is one. */
export const ownerOf = (directory: string): Owner | undefined =>
  fs.existsSync(directory) ? claims(directory).find(({ host }) => host === hostname()) : undefined;

/** The living claims. Those of dead processes are cleared away. */
function claims(directory: string): (Owner & { file: string })[] {
  const files = fs.readdirSync(directory).filter((name) => /^[0-9a-f-]{36}\.lock$/.test(name));
  return files.flatMap((name) => {
    const file = join(directory, name);
    const text = readIfPresent(file);
    const owner = text ? (JSON.parse(text) as Owner) : undefined;
    if (owner && isAlive(owner)) return { ...owner, file };
    if (owner) fs.rmSync(file, { force: true });
    return [];
  });
}

function isAlive({ host, pid, birth }: Owner): boolean {
  if (host !== hostname()) return true;
  if (birth) return birthOf(pid) === birth;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** On Linux, the boot and the tick in which a running process started: field 22 of proc_pid_stat(5). */
function birthOf(pid: number): string | undefined {
  const fields = readIfPresent(`/proc/${pid}/stat`)
    ?.replace(/^.*\) /s, '')
    .split(' ');
  return fields && fields[0] !== 'Z'
    ? `${readIfPresent('/proc/sys/kernel/random/boot_id')?.trim()}/${fields[19]}`
    : undefined;
}

function readIfPresent(file: string): string | undefined {
  try {
    return fs.readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}

function inUse(directory: string, { host, pid, url, file }: Owner & { file: string }): LatentError {
  const remedy =
    host === hostname() ? 'Stop it, or choose another --data-dir.' : `If that has ended, delete ${file}.`;
  const owner = `process ${pid} on ${host}${url ? `, which serves ${url}` : ''}`;
  return new LatentError(
    'DIRECTORY_IN_USE',
    `The data directory ${directory} is in use by ${owner}. ${remedy}`,
  );
}
