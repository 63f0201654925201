// The explorer's and the playground's main journeys, in Chromium. Given a folder, it leaves screenshots there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { chromium } from 'playwright-core';
import { Keys } from '#dist/services/access/keys';
import { Demo } from '#dist/services/demo';
import { startServer } from 'latentql/server';

const [screenshots] = process.argv.slice(2);
const dataDir = mkdtempSync(`${tmpdir()}/latentql-explorer-`);
const server = await startServer({ dataDir, port: 0 });
const { origin } = new URL(server.url);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  args: ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});

const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
const faults = [];
page.setDefaultTimeout(60_000);
page.on('pageerror', (error) => faults.push(error.message));
page.on('dialog', (dialog) => faults.push(`a script ran: ${dialog.message()}`));
page.on(
  'console',
  (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
);
page.on(
  'request',
  (request) =>
    /^(data|blob):/.test(request.url()) || request.url().startsWith(origin) || faults.push(request.url()),
);

const open = (view) => page.getByRole('navigation').getByRole('link', { name: view }).click();
const press = (name) => page.getByRole('button', { name, exact: true }).click();
const panel = (title) => page.locator('section', { has: page.getByRole('heading', { name: title }) });

/** Waits for `text`, and for every panel to have loaded without an error. */
async function see(name, text, { failing = false } = {}) {
  await page.getByText(text).filter({ visible: true }).first().waitFor();
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
  if (screenshots) await page.screenshot({ path: `${screenshots}/${name}.png`, fullPage: true });
  if (!failing) assert.deepEqual(await page.locator('.failure').allTextContents(), [], name);
  assert(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    `${name} is wider than the screen`,
  );
}

const MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>';
const subjects = { 体育: '足球 比赛 球队 冠军 教练 联赛', 科技: '手机 芯片 软件 网络 数据 电脑' };
const rows = Array.from({ length: 60 }, (_, i) => {
  const [tag, words] = Object.entries(subjects)[i % 2];
  return `${i === 0 ? MARKUP : `第${i}篇`};${words
    .split(' ')
    .filter((_, w) => (w + (i >> 1)) % 4)
    .join('，')};${tag};2024-0${1 + (i % 6)}-15;${i}`;
});

async function fromFileToTags() {
  await page.goto(origin);
  const buffer = Buffer.from(['Title;Body;Tags;Date;Likes', ...rows].join('\r\n'));
  await page.locator('[type=file]').setInputFiles({ name: 'posts.csv', mimeType: 'text/csv', buffer });
  await see('import', 'Kept as metadata: Likes');
  await page.getByLabel('Corpus').press('Enter');
  await page.getByRole('link', { name: 'Browse them' }).click();
  await see('documents', MARKUP);

  await open('Fit');
  await page.getByLabel(/^topics/).fill('500');
  await press('Fit');
  await see('fit-failed', 'Ask for at most', { failing: true });
  await page.getByLabel(/^topics/).fill('2');
  await press('Fit');
  await page.getByRole('link', { name: 'See the topics' }).click();
  await page.getByLabel('Topic label').fill('新闻');
  await page.keyboard.press('Enter');
  await page.getByRole('option', { name: '0. 新闻' }).waitFor({ state: 'attached' });

  await open('Tags');
  await press('Fit a tagger');
  await page.getByRole('textbox').fill('球队赢得了联赛冠军');
  await see('tags', 'Evidence');
  assert.equal(await page.locator('.bars strong').first().textContent(), '体育');
}

async function aroundTheDemo() {
  await server.app.use(Demo).install();
  await page.goto('about:blank');
  await page.goto(`${origin}/#/topics?corpus=speeches&topic=3`);
  await see('topics', 'Mean polarity');
  const terms = () => panel('Topic 3').locator('.bars').textContent();
  const relevant = await terms();
  await page.getByRole('slider').press('Home');
  await see('topics-distinctive', 'λ = 0.0');
  assert.notEqual(await terms(), relevant);

  await open('Terms');
  await page.getByRole('searchbox').fill('power');
  await panel('Senses').locator('.group').first().waitFor();
  await see('terms', 'Senses');
  await open('Search');
  await page.getByRole('searchbox').fill('clean energy');
  await page.locator('mark').first().waitFor();
  await see('search', 'energy');
  await open('Mixture');
  await page
    .getByRole('textbox')
    .fill('We will cut taxes, hire teachers for our schools, and keep the peace with zorgs.');
  await see('mixture', 'Not in the vocabulary: zorgs');
  await open('Vocabulary');
  await see('vocabulary', 'R² =');

  await open('Fit');
  await page.getByLabel('Plugin').selectOption('plsa');
  await page.getByLabel(/^Name/).fill('watched');
  await press('Fit');
  await see('fit', 'stopped by RELATIVE_GAIN');
  await open('Experiments');
  await page.getByLabel('Topic counts').fill('3, 6, 12');
  await page.getByLabel('lda').uncheck();
  await press('Run');
  await page.getByRole('table').waitFor();
  await see('experiments', 'Leaderboard');
}

async function inThePlayground() {
  const run = () => press('Run operation');
  await open('Topics');
  const link = await panel('Topic map').getByRole('link', { name: 'Open query' }).getAttribute('href');
  await page.goto(server.url);
  await page.getByText('documentCount').first().waitFor();
  await run();
  await see('playground', '"posts"');
  await page.goto('about:blank');
  await page.goto(origin + link);
  await page.getByText('TopicMap').first().waitFor();
  await run();
  await see('playground-linked', '"stale"');
}

async function narrowAndDarkWithAKey() {
  const key = await server.app.use(Keys).create({ name: 'reader', role: 'read' });
  await page.setViewportSize({ width: 375, height: 700 });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`${origin}/#/topics?corpus=posts`);
  await see('key', 'This server needs a key');
  await page.keyboard.type(key);
  await page.keyboard.press('Enter');
  await see('narrow', 'Mean polarity');
}

try {
  await fromFileToTags();
  await aroundTheDemo();
  await inThePlayground();
  await narrowAndDarkWithAKey();
  assert.deepEqual(faults, []);
  console.log('explorer: every journey passed');
} catch (error) {
  if (screenshots) await page.screenshot({ path: `${screenshots}/failure.png` });
  throw error;
} finally {
  await browser.close();
  await server.close();
  rmSync(dataDir, { recursive: true });
}
