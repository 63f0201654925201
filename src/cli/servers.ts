/** Finds the server that has a data directory open, or starts one that lasts for as long as commands use it. */
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { RunningServer } from '../server/server.js';
import type { ServerOptions } from '../server/settings.js';
import { callBeacon } from '../storage/embedded/beacon.js';
import {
  beaconOf,
  isOnThisMachine,
  livingClaims,
  thisProcess,
  type Claim,
  type Contact,
} from '../storage/embedded/claims.js';
import { inUse, type Tenure } from '../storage/embedded/directory-lock.js';
import { codeOf } from '../storage/failures.js';
import { closeSource, openSource } from '../storage/source.js';
import { appOptionsOf, type AppFlags } from './options.js';
import { closeOutput, outputEnded } from './output.js';

/** A server, for as long as one command needs it. */
export interface Visit extends Contact {
  end(): Promise<void>;
}

/** A server that is starting or stopping gets this long. Another command is waited for until it ends. */
const PATIENCE_MS = 20_000;
const RETRY_MS = 100;
const NOTICE_MS = 3000;

export async function visitServer(flags: AppFlags): Promise<Visit> {
  if (flags.databaseUrl) return startOwn(flags);
  const started = performance.now();
  let hasTold = false;
  for (;;) {
    const [claim] = existsSync(flags.dataDir) ? await livingClaims(flags.dataDir) : [];
    const visit = await (claim ? join(flags.dataDir, claim) : startOwn(flags).catch(unlessInUse));
    if (visit) return visit;
    const waited = performance.now() - started;
    if (claim && waited > PATIENCE_MS && !claim.claimant?.isTemporary) throw inUse(flags.dataDir, claim);
    if (claim && waited > NOTICE_MS && !hasTold) {
      console.error(`Waiting for process ${claim.claimant?.pid}, which has ${flags.dataDir} open.`);
      hasTold = true;
    }
    await setTimeout(RETRY_MS);
  }
}

function unlessInUse(error: unknown): undefined {
  if (codeOf(error) !== 'DIRECTORY_IN_USE') throw error;
}

/** Becomes a guest of a claim's server. It gives nothing if that takes no guests at present. */
async function join(directory: string, claim: Claim): Promise<Visit | undefined> {
  const { claimant, file } = claim;
  if (!claimant && !existsSync(file)) return undefined;
  if (!claimant || !isOnThisMachine(claimant)) throw inUse(directory, claim);
  // In another container, the same address is another server's, or nobody's.
  if (claimant.network && claimant.network !== thisProcess().network) {
    if (claimant.isTemporary) return undefined;
    throw inUse(directory, claim);
  }
  const { url, key } = claimant;
  if (!url || !key) return undefined;
  if (!claimant.isTemporary) return { url, key, end: async () => {} };

  const socket = await callBeacon(beaconOf(file)).catch(() => undefined);
  if (!socket) return undefined;
  const end = async () => void socket.destroy();
  // A server that is stopping hangs up without a welcome.
  const isWelcome = await new Promise<boolean>((resolve) => {
    socket.once('data', () => resolve(true)).once('close', () => resolve(false));
    socket.setTimeout(10 * RETRY_MS, () => resolve(false));
  });
  if (isWelcome) return { url, key, end };
  socket.destroy();
  return undefined;
}

async function startOwn(flags: AppFlags): Promise<Visit> {
  // A guest's job would never run on a server that has no workers.
  const tenure = { isTemporary: true, isPrivate: flags.jobs === 0 };
  const server = await launch(
    { ...appOptionsOf(flags), host: '127.0.0.1', port: 0, yieldJobs: true },
    tenure,
  );
  const beacon = server.app.database.embedded?.lock.beacon;
  const close = async () => {
    await beacon?.untilEmpty();
    await server.close();
  };
  async function end() {
    if (!beacon?.hasGuests) return close();
    // A guest may be reading this command's output, and waiting for its end.
    void outputEnded.then(closeOutput).then(close);
  }
  return { url: server.url, key: server.app.ownerKey, end };
}

/** Starts a server. Its database starts in another thread while its code loads, and each takes about a second. */
export async function launch(
  options: ServerOptions & { dataDir: string },
  tenure?: Tenure,
): Promise<RunningServer> {
  const source = openSource(options, tenure);
  const { startServerOn } = await import('../server/server.js').catch(async (error: unknown) => {
    await closeSource(source);
    throw error;
  });
  return startServerOn(source, options);
}
