import { Duplex } from 'node:stream';
import { MessageChannel, type MessagePort } from 'node:worker_threads';

/** Stands in for the socket of a `pg` client, and carries its bytes to the embedded database's thread. */
export class PortSocket extends Duplex {
  private port?: MessagePort;

  /** Each connection is a channel of its own, whose far end is handed over through `listener`. */
  constructor(private readonly listener: MessagePort) {
    super();
  }

  connect(): void {
    const { port1, port2 } = new MessageChannel();
    this.listener.postMessage({ connection: port2 }, [port2]);
    this.port = port1
      .on('message', (bytes: Uint8Array) =>
        this.push(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
      )
      .on('close', () => this.destroy());
    process.nextTick(() => this.emit('connect'));
  }

  /** `pg` corks the messages of a query, so they travel as one. */
  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    const bytes = Buffer.allocUnsafeSlow(chunks.reduce((length, { chunk }) => length + chunk.length, 0));
    chunks.reduce((offset, { chunk }) => offset + chunk.copy(bytes, offset), 0);
    // Copied, since transferring one buffer makes V8 check every typed array of this thread from then on.
    this.port?.postMessage(bytes);
    done();
  }

  override _read(): void {}

  override _final(): void {
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.port?.close();
    done(error);
  }

  setNoDelay(): void {}
  setKeepAlive(): void {}
  ref(): void {}
  unref(): void {}
}
