// Chromium, and a visitor who uses the explorer by what is written on the screen.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import axe from 'axe-core';
import { chromium } from 'playwright-core';

/** Only a failing check waits this long. */
const PATIENCE_MS = 90_000;
/** A folder for a picture of each screen that is inspected. */
const screenshots = process.env.SCREENSHOTS;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 375, height: 700 },
  hasTouch: true,
  isMobile: true,
  colorScheme: 'dark',
};

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });

/** Notes what must never happen on any screen: an exception, a script from a user's text, a request to another site. */
function watch(page, origin) {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('dialog', (dialog) => faults.push(`a script ran: ${dialog.message()}`));
  page.on(
    'console',
    (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
  );
  page.on('request', (request) => {
    if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(origin)) faults.push(request.url());
  });
  return faults;
}

function visitorOf(page, origin) {
  const main = page.getByRole('main');
  const dialog = page.getByRole('dialog');
  const visitor = {
    page,
    main,
    dialog,
    panel: (name) => page.getByRole('region', { name }),
    field: (name, within = main) => within.getByLabel(name, { exact: true }).filter({ visible: true }),
    button: (name, within = main) => within.getByRole('button', { name, exact: true }),
    press: (name, within) => visitor.button(name, within).click(),
    follow: (name, within = main) => within.getByRole('link', { name, exact: true }).first().click(),
    see: (text, within = page) => within.getByText(text).filter({ visible: true }).first().waitFor(),
    go: (address) => page.goto(`${origin}/#/${address}`),
    parameter: (name) => new URLSearchParams(page.url().split('?')[1]).get(name),
    settle: () => page.waitForFunction(() => !document.querySelector('[aria-busy=true]')),

    async open(screen) {
      await visitor.follow(screen, page.getByRole('navigation'));
      await page.getByRole('heading', { level: 1, name: screen }).waitFor();
    },

    /** Presses a dialog's button, and waits until what it asked for is done. */
    async confirm(name) {
      await visitor.press(name, dialog);
      await dialog.waitFor({ state: 'hidden' });
    },

    chooseFile: (name, content) =>
      page
        .locator('[type=file]')
        .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) }),

    /** The text of the file that a button saves. */
    async save(name, within) {
      const [download] = await Promise.all([page.waitForEvent('download'), visitor.press(name, within)]);
      return readFile(await download.path(), 'utf8');
    },

    /** Requires the screen to have loaded without an error, to fit its window, and to pass axe-core. */
    async inspect(name) {
      await visitor.settle();
      if (screenshots) await page.screenshot({ path: `${screenshots}/${name}.png`, fullPage: true });
      assert.deepEqual(await page.locator('.failure').allTextContents(), [], name);
      const { width } = page.viewportSize();
      assert(
        (await page.evaluate(() => document.documentElement.scrollWidth)) <= width,
        `${name} is too wide`,
      );
      if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => {
        // A panel that is loading again is dimmed, which is not how it is read.
        const steady = Object.assign(document.createElement('style'), {
          textContent: '.result { opacity: 1 !important; transition: none !important }',
        });
        document.head.append(steady);
        return window.axe.run({ resultTypes: ['violations'] }).finally(() => steady.remove());
      });
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
        name,
      );
    },
  };
  return visitor;
}

/** Runs `journeys` in order, in one new window. Each is given the visitor and `setting`. */
export async function travel(browser, device, setting, journeys) {
  const page = await browser.newPage(device);
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = watch(page, setting.origin);
  const visitor = visitorOf(page, setting.origin);
  for (const journey of journeys) {
    try {
      await journey(visitor, setting);
    } catch (error) {
      console.error(
        `${journey.name} failed at ${page.url()}\n${await page.locator('body').innerText()}`,
        faults,
      );
      throw error;
    }
    assert.deepEqual(faults, [], journey.name);
    console.log(`ok ${journey.name}`);
  }
  await page.close();
}
