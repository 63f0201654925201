import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { findFiles } from '#dist/ingest/files';
import { ParserThread } from '#dist/ingest/parser-thread';
import { DocumentReader } from '#dist/ingest/read';
import { article, drain, fault, read, readerOf } from './support.js';

describe('JSON', () => {
  const records = [{ id: 1, Body: 'a "}" b', tags: ['x', { name: 'y' }], extra: { n: 1 } }, { text: 'c\\' }];
  const expected = [
    { key: '1', text: 'a "}" b', tags: ['x', 'y'], metadata: { extra: { n: 1 } } },
    { text: 'c\\' },
  ];
  const lines = records.map((record) => JSON.stringify(record)).join('\r\n\r\n');

  test.each([
    ['a.json', JSON.stringify(records, null, 2)],
    ['a.json', JSON.stringify({ description: 'An export', items: records })],
    ['a.json', JSON.stringify({ data: { notes: records }, count: 2 })],
    ['a.json', lines],
    ['a.jsonl', lines],
    ['standard input', lines],
  ])('%s holding %j', async (name, content) => {
    expect(await read(name, content, {}, 1)).toEqual(expected);
  });

  test('strings are texts, and long ids keep every digit', async () => {
    expect(
      await read('a.json', '["a", {"id": 1234567890123456789, "text": "n: 1234567890123456789"}]'),
    ).toEqual([{ text: 'a' }, { key: '1234567890123456789', text: 'n: 1234567890123456789' }]);
  });

  test.each([
    ['a.jsonl', '{"text":"a"}\n\n{"text":}', /^a\.jsonl, line 3: this is not valid JSON/],
    ['a.jsonl', '{"words":"b","n":1}', /no column looks like text; found "words"/],
    ['a.jsonl', '{"text":"a"}\n{"text":{"en":"b"}}', /line 2: "text" is an object.*"text.en"/],
    ['a.json', '[\n{"text":"a"},\n{"text":"b",\n"x" 1}]', /line 4: this is not valid JSON/],
    ['a.json', '[{"text":"a"}\n{"text":"b"}]', /line 2: expected a comma/],
    ['a.json', '[{"text":"a"},\n', /cut short/],
    ['a.jsonl.gz', gzipSync('{"text":"a"}\n').subarray(0, 20), /gzip data is damaged/],
    ['a.doc', 'Words', /\.doc files cannot be read/],
    ['a.log', 'One\nTwo', /extension \.log.*format=text.*format=lines/],
    ['unnamed', '\x7fELF\0\0', /not text/],
  ])('%s holding %j is refused', async (name, content, message) => {
    await expect(read(name, content)).rejects.toMatchObject(fault(message));
  });
});

describe('text, Markdown and HTML', () => {
  test('a text file is one document, and lines are documents on request or on standard input', async () => {
    expect(await read('a.txt', 'One\r\nTwo\r\n')).toEqual([
      { text: 'One\nTwo', metadata: { file: 'a.txt' } },
    ]);
    expect(await read('a.txt', 'One\n\nTwo', { format: 'lines' })).toEqual([
      { text: 'One' },
      { text: 'Two' },
    ]);
    expect(await read('standard input', 'Some text\nTwo')).toEqual([{ text: 'Some text' }, { text: 'Two' }]);
  });

  test.each([
    '---\ntitle: "Tea: a guide"\ndate: 2024-03-05\ntags:\n  - a\n  - b\n---\n',
    "+++\ntitle = 'Tea: a guide'\ndate = 2024-03-05\ntags = [\n  'a',\n  'b',\n]\n+++\n",
    '---\ndate: 2024-03-05\ntags: [a, b]\n---\n\n# Tea: a *guide*\n',
  ])('front matter %j', async (start) => {
    expect(
      await read('a.md', `${start}\nBoil [water](https://example.org) &amp; **wait**.\n\n- Pour`),
    ).toMatchObject([
      {
        title: 'Tea: a guide',
        text: 'Boil water & wait.\nPour',
        tags: ['a', 'b'],
        date: '2024-03-05T00:00:00.000Z',
      },
    ]);
  });

  test('a page keeps its title, date and main text', async () => {
    const head = '<meta property="article:published_time" content="2024-03-05"><script>var hidden;</script>';
    const [page] = await read('a.html', article('Green tea', ['/home'], head));
    expect(page).toMatchObject({ title: 'Green tea', date: '2024-03-05T00:00:00.000Z' });
    expect(page.text.split('\n')).toEqual(Array(9).fill(expect.stringMatching(/^Green tea is the .* it\.$/)));
    expect(await read('a.html', '<title>T</title><p>One<p>Two')).toMatchObject([
      { title: 'T', text: 'One\nTwo' },
    ]);
  });

  test('a page speaks only of the fields that it has, and a table of all its columns', async () => {
    const provenanceOf = async (...args) => {
      for await (const [first] of readerOf(...args)) return first.provenance;
    };
    expect(await provenanceOf('a.html', article('Tea'))).toEqual({
      file: 'a.html',
      isKeyGuessed: false,
      fields: new Set(['title']),
      metadataNames: ['file'],
    });
    expect(await provenanceOf('a.csv', 'id,text,tags,n\n1,a,,\n')).toEqual({
      file: 'a.csv',
      isKeyGuessed: true,
      fields: new Set(['tags']),
      metadataNames: ['n'],
    });
  });

  test('a declared encoding is used, unless the page has since been saved as UTF-8', async () => {
    const html = '<meta charset="gb2312"><p>主题模型</p>';
    for (const bytes of [iconv.encode(html, 'gbk'), html]) {
      expect(await read('a.html', bytes)).toMatchObject([{ text: '主题模型' }]);
    }
  });
});

describe('feeds', () => {
  const post = {
    title: 'The <dialog> & more',
    text: 'One & two\nThree',
    tags: ['web'],
    url: 'https://example.org/a',
  };
  const date = '2024-03-05T14:30:00.000Z';
  const rss = (items) =>
    `<?xml version="1.0"?>\n<rss><channel><link>https://example.org/</link>\n${items}</channel></rss>`;

  test('RSS prefers the full text, and makes a bare id unique to its site', async () => {
    const item = `<item><title>The &lt;dialog&gt; &amp; more</title><link>/a</link><guid>17</guid>
      <description>Short</description><content:encoded><![CDATA[<p>One &amp; two</p><p>Three</p>]]></content:encoded>
      <category>web</category><pubDate>Tue, 05 Mar 2024 14:30:00 GMT</pubDate></item>`;
    expect(await read('feed', rss(item))).toEqual([{ ...post, date, key: 'https://example.org/a#17' }]);
  });

  test.each([
    '<content type="html">&lt;p>One &amp;amp; two&lt;/p>Three</content>',
    '<content type="xhtml"><div><p>One &amp; two</p><p>Three</p></div></content>',
    '<summary>One &amp; two\nThree</summary>',
  ])('Atom with %s', async (content) => {
    const entry = `<id>urn:a</id><title>The &lt;dialog> &amp; more</title><link rel="edit" href="https://example.org/e"/>
      <link href="https://example.org/a"/><category term="web"/><published>${date}</published>${content}`;
    expect(await read('a.atom', `<feed><entry>${entry}</entry></feed>`)).toEqual([
      { ...post, date, key: 'urn:a' },
    ]);
  });

  test('Atom has addresses relative to xml:base, prefixed XHTML, and content that is no text', async () => {
    const feed = `<feed xml:base="https://example.org/"><entry xml:base="blog/"><link href="a"/>
      <content type="xhtml"><h:div><h:p>One</h:p><h:p>Two</h:p></h:div></content></entry>
      <entry><summary>A pot</summary><content type="image/png">AAAA</content></entry></feed>`;
    expect(await read('a.atom', feed)).toMatchObject([
      { text: 'One\nTwo', url: 'https://example.org/blog/a' },
      { text: 'A pot' },
    ]);
  });

  test('a WordPress export gives its public posts, even those that share an id', async () => {
    const item = (title, type, status, more = '') =>
      `<item><title>${title}</title><guid>urn:same</guid><content:encoded>[gallery ids="1"]Hi</content:encoded>
      <wp:post_type>${type}</wp:post_type><wp:status>${status}</wp:status>${more}</item>`;
    const items = [
      item(
        'Post',
        'post',
        'publish',
        '<wp:comment><wp:comment_content>Spam</wp:comment_content></wp:comment>',
      ),
      item('Page', 'page', 'publish'),
      item('Draft', 'post', 'draft'),
      item('Locked', 'post', 'publish', '<wp:post_password>x</wp:post_password>'),
      item('Menu', 'nav_menu_item', 'publish'),
    ];
    const reader = readerOf('a.xml', rss(items.join('')));
    expect(await drain(reader)).toEqual([
      { key: 'urn:same', title: 'Post', text: 'Hi' },
      { title: 'Page', text: 'Hi' },
    ]);
    expect(reader.warnings).toEqual([expect.stringMatching(/left out 3 item/)]);
  });

  test('other XML, and a feed that is cut short, are refused', async () => {
    await expect(read('a.xml', '<urlset/>')).rejects.toMatchObject(fault(/root element is "urlset"/));
    await expect(read('a.rss', rss('<item><title>A</title></item>').slice(0, -25))).rejects.toMatchObject(
      fault(/line 3: .*cut short/),
    );
  });
});

test('a folder is read in name order, without hidden files, links or unknown formats', async () => {
  const folder = mkdtempSync(`${tmpdir()}/latentql-`);
  try {
    mkdirSync(`${folder}/sport`);
    const files = {
      'b.txt.gz': gzipSync('B'),
      'a.csv': 'text\nA',
      'sport/c.md': 'C',
      '.d.txt': 'D',
      'e.png': 'E',
    };
    for (const [name, content] of Object.entries(files)) writeFileSync(`${folder}/${name}`, content);
    symlinkSync(folder, `${folder}/loop`);
    const { sources, skipped } = findFiles([folder]);
    expect(skipped).toEqual([`${folder}/e.png`, `${folder}/loop`]);
    expect(await drain(new DocumentReader(sources))).toEqual([
      { text: 'A' },
      { text: 'B', metadata: { file: 'b.txt.gz' } },
      { text: 'C', metadata: { file: 'sport/c.md', folder: 'sport' } },
    ]);
    expect(await drain(new DocumentReader(sources.slice(1), { tagsColumn: 'folder' }))).toMatchObject([
      {},
      { tags: ['sport'] },
    ]);
    expect(() => findFiles([`${folder}/nothing`])).toThrow(expect.objectContaining({ code: 'NOT_FOUND' }));
  } finally {
    rmSync(folder, { recursive: true });
  }
});

describe('limits', () => {
  function endless(name, start, filler) {
    const source = { name, closed: false, open };
    function* open() {
      try {
        yield Buffer.from(start);
        for (;;) yield filler;
      } finally {
        source.closed = true;
      }
    }
    return source;
  }

  test.each([
    ['a.csv', 'id,text\n1,"'],
    ['a.jsonl', '{"text":"'],
    ['a.json', '[{"text":"'],
    ['a.txt', ''],
  ])('an endless record in %s is refused, and the file closed', async (name, start) => {
    const source = endless(name, start, Buffer.alloc(2 ** 20, 'a'));
    await expect(drain(new DocumentReader([source]))).rejects.toMatchObject(fault(/32 MB/, 'LIMIT_EXCEEDED'));
    expect(source.closed).toBe(true);
  });

  test('gzip that unpacks without end is refused', async () => {
    const source = endless('a.jsonl.gz', '', gzipSync(Buffer.alloc(2 ** 22, `${' '.repeat(9999)}\n`)));
    await expect(drain(new DocumentReader([source]))).rejects.toMatchObject(
      fault(/times its size/, 'LIMIT_EXCEEDED'),
    );
  });

  test('a parser that takes too long is stopped', async () => {
    const rules = { titlePattern: '(a+)+b', snippetPattern: 'x' };
    const parsing = new ParserThread(300).run(
      'visit',
      `<p>${'a'.repeat(99)}</p>`,
      'https://example.org/',
      rules,
    );
    await expect(parsing).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  });
});
