// A server with the keys `reader` and `writer`, in the explorer and in the playground.
import assert from 'node:assert/strict';

export async function changeAndDropTheKey({ page, go, see, field, press, button, inspect }, { keys }) {
  const use = async (key) => {
    await field('API key').fill(key);
    await press('Use this key');
  };
  await go('corpora');
  await use('wrong');
  await see('The API key is unknown');
  await use(keys.reader);
  await see('Key “reader”: read only');
  assert(await button('Delete').first().isDisabled());
  await page.getByRole('link', { name: 'Key “reader”' }).click();
  await use(keys.writer);
  await see('Key “writer”: read and write');
  await inspect('key');
  await press('Forget the key');
  await see('This server needs a key');
}

export async function subscribeInThePlayground({ page, see, press }, { origin, keys, model }) {
  const query = `subscription { jobUpdates(id: "${model.id}") { job { status } } }`;
  await page.goto(`${origin}/graphql#${new URLSearchParams({ query })}`);
  await see('jobUpdates');
  await press('Run operation', page);
  await see('The key is missing');
  await press('Show editor tools', page);
  await page.getByText('Headers', { exact: true }).click();
  await page
    .getByRole('region', { name: 'Variables and Headers' })
    .getByRole('code')
    .filter({ visible: true })
    .click();
  await page.keyboard.press('Control+A');
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    JSON.stringify({ Authorization: `Bearer ${keys.reader}` }),
  );
  await page.keyboard.press('Control+V');
  await see('Bearer');
  await press('Run operation', page);
  await see('"SUCCEEDED"');
}
