// Search, terms, mixtures and tags, on the corpus "survey" with its models "topics" and "lsa".
import assert from 'node:assert/strict';

export async function searchAndGoBack({ page, main, go, see, field, follow, inspect, parameter }) {
  const search = async (words) => {
    await field('Search for').fill(words);
    await field('Search for').press('Enter');
    await main.locator('article mark:not(.related)', { hasText: words }).first().waitFor();
  };
  await go('search?corpus=survey&model=topics');
  await search('referee');
  await search('yeast');
  const own = await main.locator('article mark:not(.related)').allTextContents();
  assert.deepEqual([...new Set(own)], ['yeast']);
  await main.locator('article mark.related').first().waitFor();
  await inspect('search');

  const isSearch = (request) => request.postData()?.includes('SearchDocuments');
  await Promise.all([page.waitForRequest(isSearch), field('Search for').press('Enter')]);
  await page.goBack();
  await main.locator('article mark', { hasText: 'referee' }).first().waitFor();
  assert.equal(await field('Search for').inputValue(), 'referee');

  await field('Tag').fill('football');
  await see('1–10 of 30');
  await follow('Next');
  await page.reload();
  await see('11–20 of 30');
  await field('Model', page).selectOption('lsa');
  assert.equal(parameter('query'), 'referee');
}

export async function readATextWithTwoModels({ page, main, open, see, field, inspect }) {
  const text = 'The keeper saved a penalty with zorgs.';
  await open('Read a text');
  await field('Type or paste any text').fill(text);
  await field('Model', page).selectOption('topics');
  await see('Not known to the model: saved, zorgs');
  assert.equal(await field('Type or paste any text').inputValue(), text);
  await inspect('mixture');
  await open('Similar terms');
  await field('A word').fill('DNA');
  await field('A word').press('Enter');
  await main.getByRole('link', { name: 'genome' }).first().waitFor();
  await inspect('terms');
}

export async function tellNegativeWeightsApart({ main, go, see }) {
  await go('topics?corpus=survey&model=lsa&topic=5');
  await see('count against this topic');
  const bar = (hasText) => main.locator('.bars li', { hasText }).first().locator('.track span').boundingBox();
  const negative = await bar(/−\d/);
  const positive = await bar(/[^−]0\.\d/);
  assert(negative.x + negative.width <= positive.x + 1, 'a negative bar lies left of zero');
}

export async function fitAndTestATagger({ main, open, see, field, press, inspect }) {
  await open('Tags');
  await press('Fit a tagger');
  await field('Type or paste any text').fill('手机的电池和屏幕');
  await main.locator('.bars li').first().getByText('科技').waitFor();
  await press('Test it');
  await see('that it did not learn from');
  await inspect('tags');
  await Promise.all([
    main.page().waitForResponse((answer) => answer.request().postData()?.includes('FitTagger')),
    press('Refit'),
  ]);
  await see('A test hides some of the tagged documents');
}

export async function workByKeyboard({ page, go, see, dialog, panel }) {
  const tabTo = async (target) => {
    await target.waitFor();
    for (
      let presses = 0;
      !(await target.evaluate((element) => element === document.activeElement));
      presses++
    ) {
      assert(presses < 60, `Tab does not reach ${target}`);
      await page.keyboard.press('Tab');
    }
  };
  await go('topics?corpus=survey&model=topics&topic=0');
  await tabTo(page.getByRole('link', { name: /^2\. / }));
  await page.keyboard.press('Enter');
  await tabTo(panel(/^2\. /).getByRole('button', { name: 'Rename' }));
  await page.keyboard.press('Enter');
  await dialog.waitFor();
  await page.keyboard.type('By keyboard\n');
  await see('2. By keyboard', panel(/^2\. /));
}

export async function tapOnAPhone({ page, main, go, panel, see, button, inspect }) {
  await go('topics?corpus=survey&model=topics&of=region');
  for (const topic of [1, 3, 0]) {
    await main.getByRole('link', { name: new RegExp(`^${topic}\\. `) }).tap();
    await panel(new RegExp(`^${topic}\\. `)).waitFor();
  }
  await inspect('phone-topics');
  const screens = {
    Compare: 'differ clearly',
    Documents: 'of 159',
    Fit: 'See the topics',
    Corpora: 'older',
    Repeats: 'No footer',
  };
  for (const [screen, text] of Object.entries(screens)) {
    await button('Menu', page).tap();
    await page.getByRole('navigation').getByRole('link', { name: screen, exact: true }).tap();
    await see(text, main);
    await inspect(`phone-${screen.toLowerCase()}`);
  }
}
