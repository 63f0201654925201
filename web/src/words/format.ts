/** Numbers, dates and lists as people write them. */
const withMinus = (text: string) => text.replace('-', '−');

export const whole = (value: number) => value.toLocaleString('en');
export const decimal = (value: number, digits = 2) => withMinus(value.toFixed(digits));
export const percent = (share: number) => `${decimal(100 * share, Math.abs(share) < 0.0995 ? 1 : 0)}%`;

/** A difference between shares, in percentage points. It has the decimals that show two digits of `scale`, and at least one. */
export function points(difference: number, scale: number): string {
  const digits = Math.min(8, Math.max(1, 1 - Math.floor(Math.log10(100 * Math.abs(scale)))));
  return `${difference > 0 ? '+' : ''}${decimal(100 * difference, digits)}`;
}

export const count = (value: number, noun: string, plural = `${noun}s`) =>
  `${whole(value)} ${value === 1 ? noun : plural}`;

export const listOf = (items: readonly string[]) => new Intl.ListFormat('en').format(items);

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** "maxIterations" and "MAX_ITERATIONS" both give "max iterations". */
export const spelledOut = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase();

/** A document's date. Filters and periods follow the calendar in UTC, so it is shown in UTC, and says so. */
export function utcDate(iso: string): string {
  const [day, time] = iso.split('T');
  return time.startsWith('00:00:00') ? `${day} UTC` : `${day} ${time.slice(0, 5)} UTC`;
}

/** When something was done on the server, by the reader's own clock. */
export const localTime = (iso: string) =>
  new Date(iso).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });

export const languageName = (code: string) =>
  new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code;

/** The items of a typed list, which commas in any script or line breaks separate. */
export const itemsIn = (text: string) =>
  text
    .split(/[,，、;；\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
