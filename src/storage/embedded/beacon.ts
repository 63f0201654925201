/**
 * A socket in the data directory, on which its owner listens. The kernel closes it when the owner dies, so it tells
 * the truth across process namespaces, users and host names. It carries no data but one byte of welcome.
 */
import { once } from 'node:events';
import fs from 'node:fs';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from '../../attempt.js';

/** The longest path of a socket on macOS. Linux allows four bytes more. */
const MAX_PATH_BYTES = 103;

/** Calls `use` with an address for the socket at `path`, which may be too long to be one. */
async function withAddress<Result>(path: string, use: (address: string) => Promise<Result>): Promise<Result> {
  if (process.platform === 'win32') return use(`\\\\.\\pipe\\latentql-${basename(path)}`);
  if (Buffer.byteLength(path) <= MAX_PATH_BYTES) return use(path);
  const folder = fs.mkdtempSync('/tmp/latentql-');
  try {
    fs.symlinkSync(resolve(dirname(path)), join(folder, 'data'));
    return await use(join(folder, 'data', basename(path)));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** Connects to a beacon. If its owner has died, it fails with ECONNREFUSED. */
export function callBeacon(path: string): Promise<Socket> {
  return withAddress(path, async (address) => {
    const socket = connect(address);
    await once(socket, 'connect');
    return socket.on('error', () => {});
  });
}

/**
 * Not by `rmSync`, which first takes the socket's `stat`. After that, Node's `realpathSync` stops following links
 * until the next one, and modules that are installed by a link then load twice.
 */
export function removeBeacon(path: string): void {
  // It may have gone already, and one that stays does no harm without its claim.
  attempt(() => fs.unlinkSync(path));
}

/** Commands that use the owner's server are its guests, and stay connected for as long as they do. */
export class Beacon {
  private readonly waiting = new Set<Socket>();
  private readonly guests = new Set<Socket>();
  private isOpen = false;
  private readonly server: Server = createServer((caller) => this.receive(caller)).unref();

  private constructor(private readonly path: string) {}

  /** Gives nothing on a file system that cannot hold a socket. */
  static async light(path: string): Promise<Beacon | undefined> {
    const beacon = new Beacon(path);
    // Any user who can reach the directory must be able to tell that the owner has died.
    const listen = (address: string) =>
      once(beacon.server.listen({ path: address, writableAll: true }), 'listening');
    return withAddress(path, listen).then(
      () => beacon,
      () => undefined,
    );
  }

  get hasGuests(): boolean {
    return this.guests.size > 0;
  }

  /** Welcomes those who are waiting, and all who come later. */
  open(): void {
    this.isOpen = true;
    for (const caller of this.waiting) this.welcome(caller);
  }

  /** Resolves once no guest is left. From then on, callers wait. */
  async untilEmpty(): Promise<void> {
    // The loop also comes to guests that arrive meanwhile.
    for (const guest of this.guests) await new Promise((left) => guest.once('close', left));
    this.isOpen = false;
  }

  close(): void {
    this.server.close();
    for (const caller of [...this.waiting, ...this.guests]) caller.destroy();
    removeBeacon(this.path);
  }

  private receive(caller: Socket): void {
    caller
      .on('error', () => {})
      .resume()
      .unref();
    caller.once('close', () => this.waiting.delete(caller) || this.guests.delete(caller));
    this.waiting.add(caller);
    if (this.isOpen) this.welcome(caller);
  }

  private welcome(caller: Socket): void {
    this.waiting.delete(caller);
    this.guests.add(caller);
    caller.write('!');
  }
}
