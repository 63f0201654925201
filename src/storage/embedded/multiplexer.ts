import type { MessagePort } from 'node:worker_threads';

/** Types of message in PostgreSQL's protocol. */
const NOTIFICATION = 'A'.charCodeAt(0);
const COMPLETE = 'C'.charCodeAt(0);
const READY = 'Z'.charCodeAt(0);
/** What READY says when no transaction is open. */
const IDLE = 'I'.charCodeAt(0);
const LISTEN = Buffer.from('LISTEN\0');

interface Request {
  readonly client: MessagePort;
  readonly bytes: Uint8Array;
}

/**
 * Shares one backend among many clients. A client holds it from its first message until the backend is idle
 * again, outside any transaction; the others wait their turn.
 */
export class Multiplexer {
  private readonly waiting: Request[] = [];
  private readonly listeners = new Set<MessagePort>();
  private holder?: MessagePort;

  /** `onIdle` may use the backend. */
  constructor(
    private readonly execute: (bytes: Uint8Array) => Uint8Array,
    private readonly onIdle: () => void,
  ) {}

  accept(client: MessagePort): void {
    client.on('message', (bytes: Uint8Array) => {
      this.waiting.push({ client, bytes });
      this.serve();
    });
    client.on('close', () => {
      this.listeners.delete(client);
      // It may have gone in the middle of a transaction, before or after its turn came.
      this.waiting.push({ client, bytes: simpleQuery('ROLLBACK') });
      this.serve();
    });
  }

  private serve(): void {
    for (;;) {
      const next = this.waiting.findIndex(({ client }) => client === (this.holder ?? client));
      if (next < 0) return;
      const [{ client, bytes }] = this.waiting.splice(next, 1);
      this.reply(client, this.execute(bytes));
      if (!this.holder) this.onIdle();
    }
  }

  /** Notifications come mixed into the answer of whoever raised them, and go to every listener instead. */
  private reply(client: MessagePort, answer: Uint8Array): void {
    const view = new DataView(answer.buffer, answer.byteOffset, answer.length);
    if (answer.length > 0) this.holder = client;
    let sent = 0;
    for (let start = 0, end; start < answer.length; start = end) {
      end = start + 1 + view.getUint32(start + 1);
      if (answer[start] === READY) this.holder = answer[start + 5] === IDLE ? undefined : client;
      if (answer[start] === COMPLETE && LISTEN.equals(answer.subarray(start + 5, end)))
        this.listeners.add(client);
      if (answer[start] !== NOTIFICATION) continue;
      if (start > sent) client.postMessage(answer.slice(sent, start));
      for (const listener of this.listeners) listener.postMessage(answer.slice(start, end));
      sent = end;
    }
    if (sent === answer.length) return;
    const rest = answer.length - sent === answer.buffer.byteLength ? answer : answer.slice(sent);
    client.postMessage(rest, [rest.buffer as ArrayBuffer]);
  }
}

export function simpleQuery(text: string): Uint8Array {
  const message = Buffer.from(`Q....${text}\0`);
  message.writeUInt32BE(message.length - 1, 1);
  return message;
}
