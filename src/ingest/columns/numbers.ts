/** Numbers as programs and spreadsheets write them. A column is written one way throughout. */

/** A leading zero, a plus sign or more digits than a double holds make a code, which stays as it is written. */
const PLAIN = /^-?(0|[1-9]\d{0,14})(\.\d+)?([eE][+-]\d{1,3})?$/;
const COMMAS_IN_THOUSANDS = /^-?[1-9]\d{0,2}(,\d{3}){1,4}(\.\d+)?$/;
const DECIMAL_COMMA = /^-?(0|[1-9]\d{0,14}|[1-9]\d{0,2}([. ]\d{3}){1,4})(,\d+)?$/;

/** Gives the number that a cell holds, or nothing. */
export type NumberReader = (text: string) => number | undefined;

/** NFKC makes full-width digits and no-break spaces plain. */
export const withDecimalPoint: NumberReader = (written) => {
  if (PLAIN.test(written)) return Number(written);
  const text = written.length < 40 ? written.normalize('NFKC') : '';
  return PLAIN.test(text) || COMMAS_IN_THOUSANDS.test(text) ? Number(text.replaceAll(',', '')) : undefined;
};

const withDecimalComma: NumberReader = (written) => {
  const text = written.length < 40 ? written.normalize('NFKC') : '';
  return DECIMAL_COMMA.test(text) ? Number(text.replace(/[. ]/g, '').replace(',', '.')) : undefined;
};

/** A column is one of numbers if this share of it is. A stray "about 5" stays text, and does not spoil the rest. */
const NUMBER_SHARE = 0.9;

/**
 * What marks the decimals: a point, either sign, or an unknown one. In a workbook's text, 1,3 is as often two ticked
 * choices as a number, so there a decimal comma only casts doubt and is never read.
 */
export type DecimalMark = 'point' | 'either' | 'unknown';

/**
 * How to read a column, if it holds numbers. Where a decimal comma is possible, 1,234 and 1.234 each mean two things,
 * and the column stays text unless another of its values settles it.
 */
export function numberReaderOf(texts: string[], mark: DecimalMark): NumberReader | undefined {
  const isCode = (text: string) => /^(\+?0\d+|\+\d+|\d{16,})$/.test(text);
  if (texts.length === 0 || texts.some(isCode)) return undefined;
  const countOf = (read: NumberReader) => texts.filter((text) => read(text) !== undefined).length;
  const points = countOf(withDecimalPoint);
  const commas = mark === 'point' ? 0 : countOf(withDecimalComma);
  if (Math.max(points, commas) < NUMBER_SHARE * texts.length) return undefined;
  if (points > commas) return withDecimalPoint;
  if (points < commas) return mark === 'either' ? withDecimalComma : undefined;
  return texts.every((text) => withDecimalPoint(text) === withDecimalComma(text))
    ? withDecimalPoint
    : undefined;
}
