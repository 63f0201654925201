import { once } from 'node:events';
import { createServer } from 'node:http';
import { ParserThread } from '#dist/ingest/parser-thread';
import { DocumentReader } from '#dist/ingest/read';

const parser = new ParserThread();
afterAll(() => parser.close());

function* inChunks(bytes, size) {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

export function readerOf(name, content, options = {}, chunkSize = 65_536) {
  return new DocumentReader([{ name, open: () => inChunks(Buffer.from(content), chunkSize) }], options, {
    parser,
  });
}

/** A document as plain JSON, without the fields that are empty. */
export function compact({ origin, provenance, ...document }) {
  const fields = Object.entries(JSON.parse(JSON.stringify(document)));
  return Object.fromEntries(
    fields.filter(([, value]) => !/^(null|""|\[\]|\{\})$/.test(JSON.stringify(value))),
  );
}

export async function drain(reader) {
  const documents = [];
  for await (const batch of reader) documents.push(...batch.map(compact));
  return documents;
}

export const read = async (...args) => drain(readerOf(...args));

/** The documents of a file, with the columns that each field came from and the warnings. */
export async function outcomeOf(...args) {
  const reader = readerOf(...args);
  const documents = await drain(reader);
  return { documents, files: reader.files, columns: reader.files[0]?.columns, warnings: reader.warnings };
}

export const fault = (pattern, code = 'BAD_FILE') => ({ code, message: expect.stringMatching(pattern) });

const sites = [];
afterAll(() => sites.forEach((server) => server.close().closeAllConnections()));

/** A web site on the loopback interface. A route is a page's HTML, or a request handler. */
export async function startSite(routes, host = '127.0.0.1') {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ path: request.url, at: performance.now(), agent: request.headers['user-agent'] });
    const route = routes[request.url];
    if (typeof route === 'function') return route(response);
    const type = request.url.endsWith('.txt')
      ? 'text/plain'
      : request.url.endsWith('.xml')
        ? 'text/xml'
        : 'text/html';
    response.writeHead(route === undefined ? 404 : 200, { 'content-type': type }).end(route);
  });
  await once(server.listen(0, host), 'listening');
  sites.push(server);
  const paths = () => requests.map(({ path }) => path);
  return { url: `http://${host}:${server.address().port}`, requests, paths };
}

export const article = (title, links = [], head = '') => `<!doctype html>
  <html><head><title>${title}</title>${head}</head><body>
  <nav>${links.map((link) => `<a href="${link}">Menu</a>`).join('')}</nav>
  <article>${`<p>${title} is the subject of this post, which goes on, at some length, about it.</p>`.repeat(9)}</article>
  <footer>Copyright notice</footer></body></html>`;
