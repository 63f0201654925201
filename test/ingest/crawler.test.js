import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { crawl } from '#dist/ingest/crawl/crawler';
import { article, compact, fault, startSite } from './support.js';

const run = (url, options = {}, context = {}) =>
  crawl({ urls: [url].flat(), delay: 0, ...options }, { allowPrivate: true, ...context });
const titles = ({ documents }) => documents.map(({ title }) => title);
const redirect = (location) => (response) => response.writeHead(302, { location }).end();
const html = { 'content-type': 'text/html' };

test('links are followed within the site, as far as robots.txt, the pages and the limits allow', async () => {
  const other = await startSite({ '/': article('Elsewhere') });
  const links = [
    '/a#top',
    'a',
    '/private/x',
    '/sneak',
    '/away',
    '/gone',
    '/hidden',
    '/copy',
    '/tag/x',
    '/a.png',
    other.url,
  ];
  const site = await startSite({
    '/robots.txt': 'User-agent: *\nDisallow: /\n\nUser-agent: latentql\nDisallow: /private/',
    '/': `<ul>${links.map((link) => `<li><a href="${link}">A link to ${link}</a>`).join('')}</ul>`,
    '/a': article('Apples', ['/b'], '<meta name="date" content="2024-03-05">'),
    '/copy': article('Apples'),
    '/b': article('Beans', ['/too-deep']),
    '/hidden': article('Hidden', ['/unlinked'], '<meta name="robots" content="noindex, nofollow">'),
    '/sneak': redirect('/private/y'),
    '/away': redirect(other.url),
  });
  const result = await run(site.url, { maxDepth: 2, exclude: ['/tag/'] });

  expect(titles(result)).toEqual(['Apples', 'Beans']);
  expect(compact(result.documents[0])).toMatchObject({
    key: `${site.url}/a`,
    url: `${site.url}/a`,
    date: '2024-03-05T00:00:00.000Z',
  });
  expect(site.paths()).toEqual([
    '/robots.txt',
    '/',
    '/a',
    '/sneak',
    '/away',
    '/gone',
    '/hidden',
    '/copy',
    '/b',
  ]);
  expect(other.paths()).toEqual([]);
  expect(result.failures.map(({ message }) => message.replace(site.url, ''))).toEqual([
    "/private/x: the site's robots.txt does not allow it.",
    "/sneak: the site's robots.txt does not allow it.",
    '/gone: the server answered with status 404.',
  ]);
  expect(result.truncated).toBe(false);
  expect(await run(`${site.url}/a`, { maxPages: 1 })).toMatchObject({ pages: 1, truncated: true });
});

test("a feed gives its entries, and on request their pages' full text", async () => {
  const entry = (name) =>
    `<item><title>${name}</title><link>/${name}</link><description>Short</description></item>`;
  const big5 = { 'content-type': 'text/html; charset=big5', 'content-encoding': 'gzip' };
  const site = await startSite({
    '/feed.xml': `<rss><channel>${entry('a')}${entry('gone')}</channel></rss>`,
    '/a': (response) => response.writeHead(200, big5).end(gzipSync(iconv.encode(article('主題'), 'big5'))),
  });
  const { documents } = await run(`${site.url}/feed.xml`, { fullText: true });
  expect(documents).toMatchObject([
    { title: 'a', text: expect.stringMatching(/^主題 is/) },
    { text: 'Short' },
  ]);
});

test.each([
  { titleSelector: 'h3', snippetSelector: '.s' },
  { titlePattern: '<h3>(.*?)</h3>', snippetPattern: '<div class="s">(.*?)</div>' },
])('result pages are cut by %j', async (rules) => {
  const site = await startSite({
    '/1': '<h3><a href="/x?a&amp;b">No <b>snippet</b></a></h3><h3>Tea</h3><div class="s">Hot &amp; green</div><a id="n" href="2">Next</a>',
    '/2': '<h3>Rice</h3><div class="s">Plain</div>',
  });
  const { documents } = await run(`${site.url}/1`, { results: { ...rules, nextSelector: '#n' } });
  expect(documents.map(compact)).toMatchObject([
    { title: 'No snippet', url: `${site.url}/x?a&b` },
    { title: 'Tea', text: 'Hot & green' },
    { title: 'Rice', text: 'Plain' },
  ]);
});

test('it waits as long as Crawl-delay and Retry-After ask', async () => {
  let busy = true;
  const site = await startSite({
    '/robots.txt': 'User-agent: *\nCrawl-delay: 0.2',
    '/a': (response) => {
      if (busy) response.writeHead(429, { 'retry-after': '1' }).end();
      else response.writeHead(200, html).end(article('Apples'));
      busy = false;
    },
    '/b': (response) => response.writeHead(503, { 'retry-after': '86400' }).end(),
  });
  const result = await run(['/a', '/b', '/c'].map((path) => site.url + path));
  const [, first, second, third] = site.requests.map(({ at }) => at);
  expect(titles(result)).toEqual(['Apples']);
  expect(second - first).toBeGreaterThan(990);
  expect(third - second).toBeGreaterThan(190);
  expect(site.paths()).toEqual(['/robots.txt', '/a', '/a', '/b']);
  expect(result).toMatchObject({
    truncated: true,
    failures: [fault(/\/b: .*again in 86\d+ s/, 'FETCH_FAILED')],
  });
});

describe('a crawl with nothing to keep fails with the cause', () => {
  test.each([
    [
      'too large',
      (response) => response.writeHead(200, html).end(gzipSync('a'.repeat(2e6))),
      /maxMegabytes/,
      'LIMIT_EXCEEDED',
    ],
    ['endless', (response) => response.writeHead(200, html).write('<p>'), /did not answer in 0.5 s/],
    ['a loop', redirect('/'), /redirects more than 10/],
    ['a redirect to another scheme', redirect('mailto:a@example.org'), /not a web address/],
    [
      'an image',
      (response) => response.writeHead(200, { 'content-type': 'image/png' }).end('x'),
      /image\/png/,
    ],
  ])('%s', async (_, route, message, code = 'FETCH_FAILED') => {
    const site = await startSite({ '/': route });
    await expect(run(site.url, { timeout: 0.5, maxMegabytes: 1 })).rejects.toMatchObject(
      fault(message, code),
    );
  });

  test('a robots.txt that fails allows nothing', async () => {
    const site = await startSite({ '/robots.txt': (response) => response.writeHead(500).end() });
    await expect(run(site.url)).rejects.toMatchObject(fault(/status 500/, 'FETCH_FAILED'));
    expect(site.paths()).toEqual(['/robots.txt']);
  });

  test('time runs out, or it is cancelled', async () => {
    const cancel = new AbortController();
    const site = await startSite({ '/': () => {}, '/cancel': () => cancel.abort(new Error('cancelled')) });
    await expect(run(site.url, { maxSeconds: 0.1 })).rejects.toMatchObject(
      fault(/maxSeconds/, 'FETCH_FAILED'),
    );
    await expect(run(`${site.url}/cancel`, {}, { signal: cancel.signal })).rejects.toThrow('cancelled');
  });
});

test('a private address is refused by default, by number, by name and after a redirect', async () => {
  const refused = fault(/private address.*--allow-private-addresses/, 'FORBIDDEN');
  const inner = await startSite({ '/': article('Inner') });
  await expect(crawl({ urls: [inner.url] })).rejects.toMatchObject(refused);
  await expect(crawl({ urls: [inner.url.replace('127.0.0.1', 'localhost')] })).rejects.toMatchObject(refused);

  const outer = await startSite({ '/': redirect(inner.url) }, '127.0.0.2');
  await expect(run(outer.url, {}, { allowPrivate: ['127.0.0.2'] })).rejects.toMatchObject(refused);
  expect(outer.paths()).toContain('/');
  expect(inner.paths()).toEqual([]);
});

describe('by the specifications', () => {
  const served = (headers, body) => (response) => response.writeHead(200, headers).end(body);

  test('robots.txt is obeyed whatever its type and size, and however a path is escaped', async () => {
    const rules = `User-agent: *\nDisallow: /%7Ea\nDisallow: /~b\nDisallow: /茶\nDisallow: /x%2Fy\n${'# filler\n'.repeat(400_000)}`;
    const site = await startSite({
      '/robots.txt': served({ 'content-type': 'binary/octet-stream' }, rules),
      '/': article('Home', ['/~a', '/%7eb', '/茶', '/x/y']),
    });
    await run(site.url);
    expect(site.paths()).toEqual(['/robots.txt', '/', '/x/y']);
  });

  test('X-Robots-Tag counts when it speaks to all crawlers or to this one', async () => {
    const headers = {
      Ours: 'LatentQL: noindex',
      Theirs: 'otherbot: nofollow, noindex',
      Both: ['otherbot: nofollow', 'noindex'],
      Valued: 'max-snippet: 20, noindex',
      Preview: 'max-image-preview: none',
    };
    const routes = Object.entries(headers).map(([name, tag]) => [
      `/${name}`,
      served({ ...html, 'x-robots-tag': tag }, article(name)),
    ]);
    const site = await startSite(Object.fromEntries(routes));
    expect(titles(await run(routes.map(([path]) => site.url + path)))).toEqual(['Theirs', 'Preview']);
  });

  test('a Location in UTF-8 is encoded once', async () => {
    const site = await startSite({
      '/': redirect(Buffer.from('/茶').toString('latin1')),
      '/%E8%8C%B6': article('Tea'),
    });
    expect(titles(await run(site.url))).toEqual(['Tea']);
  });

  test("the header's charset goes before the page's, and a wrong one is not passed over", async () => {
    const utf8 = { 'content-type': 'text/html; charset=UTF-8' };
    const page = (title) => article(title, [], '<meta charset="windows-1252">');
    const site = await startSite({
      '/stray': served(utf8, Buffer.concat([Buffer.from(page('Café')), Buffer.from([0xff, 0x20])])),
      '/meta': served(
        html,
        iconv.encode(article('Thé', [], '<!-- <meta charset="big5"> --><meta charset="latin1">'), 'latin1'),
      ),
      '/wrong': served(utf8, iconv.encode(page('渡轮晚点'), 'gbk')),
    });
    const result = await run(['/stray', '/meta', '/wrong'].map((path) => site.url + path));
    expect([titles(result), result.failures]).toMatchObject([['Café', 'Thé'], [fault(/wrong: .*not UTF-8/)]]);
    expect(titles(await run(`${site.url}/wrong`, { encoding: 'gb18030' }))).toEqual(['渡轮晚点']);
  });
});
