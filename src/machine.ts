/** What this process may really use. Node 20 overlooks a container's CPU quota, and counts cached files as used memory. */
import { readFileSync } from 'node:fs';
import { availableParallelism, freemem, totalmem } from 'node:os';
import { attempt } from './attempt.js';

/** Where a container sees its own control group. */
const CGROUP = '/sys/fs/cgroup';

/** A control file's text. A system without that controller, or with the other version of cgroups, has none. */
const control = (path: string): string => attempt(() => readFileSync(path, 'utf8')) ?? '';

/** The cores, or as many as the CPU quota pays for. */
export function usableCores(cgroup = CGROUP): number {
  const [quota, period] = (
    control(`${cgroup}/cpu.max`) ||
    `${control(`${cgroup}/cpu/cpu.cfs_quota_us`)} ${control(`${cgroup}/cpu/cpu.cfs_period_us`)}`
  ).split(' ');
  // No quota is written as "max" in version 2, and as -1 in version 1.
  const paidFor = Math.ceil(Number(quota) / Number(period));
  return Math.min(availableParallelism(), paidFor > 0 ? paidFor : Infinity);
}

/** In bytes, of the machine or of the container's limit. */
export const totalMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

/** The bytes that can still be allocated. Cached files count as free, since the system gives them up on demand. */
export function freeMemory(cgroup = CGROUP): number {
  const own = process.memoryUsage.rss();
  // macOS calls only untouched pages free, and compresses the memory of other programs to make room.
  if (process.platform === 'darwin') return totalMemory() - own;
  const statistics = control(`${cgroup}/memory.stat`) || control(`${cgroup}/memory/memory.stat`);
  const held = [...statistics.matchAll(/^(?:anon|shmem|total_rss|total_shmem) (\d+)$/gm)];
  const group = held.reduce((total, [, bytes]) => total + Number(bytes), 0);
  // Outside a container these are the whole machine's figures, which a limit on this process does not cover.
  const used = group < totalMemory() ? Math.max(group, own) : own;
  return Math.min(freemem(), totalMemory() - used);
}
