/** The API key lasts as long as the tab, and goes with it to the playground. */
const ITEM = 'latentql-key';

export const storedKey = () => sessionStorage.getItem(ITEM);

/** The page loads again, so that nothing read with one key is shown under another. */
export function changeKey(key: string | null): void {
  if (key) sessionStorage.setItem(ITEM, key);
  else sessionStorage.removeItem(ITEM);
  location.reload();
}

export function authorization(): Record<string, string> {
  const key = storedKey();
  return key ? { authorization: `Bearer ${key}` } : {};
}
