/** The claims on a data directory: one file for each process that has it open or is about to. */
import fs from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../attempt.js';
import { codeOf } from '../failures.js';
import { callBeacon, removeBeacon } from './beacon.js';

/** How other commands reach a server. Only who may read the claim learns the key. */
export interface Contact {
  readonly url: string;
  readonly key: string;
}

export interface Claimant extends Partial<Contact> {
  readonly host: string;
  readonly pid: number;
  /** On Linux, the boot and the tick in which the process started. It tells it from a later one with its id. */
  readonly birth?: string;
  /** On Linux, the namespaces in which its id and its address mean something. */
  readonly processes?: string;
  readonly network?: string;
  /** It is a command, and will end by itself. */
  readonly isTemporary?: boolean;
}

export interface Claim {
  readonly file: string;
  /** Missing if this user may not read the file. */
  readonly claimant?: Claimant;
}

/** From statfs(2): ext4, XFS, Btrfs, ZFS, F2FS, overlayfs and tmpfs, which only one machine mounts at a time. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x794c7630, 0x01021994];

export const beaconOf = (claimFile: string): string => claimFile.replace(/\.lock$/, '.sock');

export function thisProcess(): Claimant {
  const namespace = (kind: string) => attempt(() => fs.readlinkSync(`/proc/self/ns/${kind}`));
  return {
    host: hostname(),
    pid: process.pid,
    birth: birthOf('self'),
    processes: namespace('pid'),
    network: namespace('net'),
  };
}

/** The claims whose processes may be alive. The others are cleared away. */
export async function livingClaims(directory: string): Promise<Claim[]> {
  const living: Claim[] = [];
  for (const name of fs.readdirSync(directory).filter((name) => /^[0-9a-f-]{36}\.lock$/.test(name))) {
    const claim = readClaim(join(directory, name));
    if (await hasDied(claim, directory)) {
      fs.rmSync(claim.file, { force: true });
      removeBeacon(beaconOf(claim.file));
    } else if (fs.existsSync(claim.file)) living.push(claim);
  }
  return living;
}

const readClaim = (file: string): Claim => ({
  file,
  claimant: attempt(() => JSON.parse(fs.readFileSync(file, 'utf8')) as Claimant),
});

/** Whether the claimant runs under this kernel, as far as can be told. */
export function isOnThisMachine({ host, birth }: Claimant): boolean {
  const bootOf = (birth?: string) => birth?.split('/')[0];
  const own = birthOf('self');
  return (birth ?? own) ? bootOf(birth) === bootOf(own) : host === hostname();
}

/** It takes proof: in doubt, a claim holds. */
async function hasDied({ file, claimant }: Claim, directory: string): Promise<boolean> {
  const failure = await callBeacon(beaconOf(file)).then((socket) => void socket.destroy(), codeOf);
  if (failure !== 'ECONNREFUSED' && failure !== 'ENOENT') return false;
  // Another machine's socket refuses too. A disk of this machine has no other, and so the claim is from before a restart.
  const isLocalDisk =
    process.platform === 'linux' && LOCAL_FILE_SYSTEMS.includes(fs.statfsSync(directory).type >>> 0);
  if (!claimant) return failure === 'ECONNREFUSED' && isLocalDisk;
  if (!isOnThisMachine(claimant)) return isLocalDisk;
  return failure === 'ECONNREFUSED' || hasEnded(claimant);
}

/** For a claim that has no beacon: that of the first release, or one on a file system without sockets. */
function hasEnded({ host, pid, birth, processes }: Claimant): boolean {
  if (processes ? processes !== thisProcess().processes : host !== hostname()) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    // Another user's process may be hidden in /proc.
    if (codeOf(error) !== 'EPERM') return true;
    if (!birthOf(pid)) return false;
  }
  return birthOf(pid) !== birth;
}

/** The start of a running process is field 22 of proc_pid_stat(5). */
function birthOf(pid: number | 'self'): string | undefined {
  return attempt(() => {
    const fields = fs
      .readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    const boot = fs.readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
    return fields[0] === 'Z' ? undefined : `${boot}/${fields[19]}`;
  });
}
