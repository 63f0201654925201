import type { Row } from '../rows.js';
import { eachField } from './cells.js';

const CUT_OFF = /(…|\.\.\.)( https?:\S+)?$/;
const LONGEST_ENDING = 50;
/** So many characters before the cut, found again in another field, show that it is the same text. */
const OVERLAP = 20;

/** Where a text was cut short, as tweets and previews are, the field of the same row that goes on past the cut. */
export function wholeTextOf(text: string, row: Row): { name: string; text: string } | undefined {
  const cut = CUT_OFF.exec(text.slice(-LONGEST_ENDING))?.[0];
  if (!cut || text.length - cut.length < OVERLAP) return undefined;
  const lastWords = text.slice(-cut.length - OVERLAP, -cut.length).trimEnd();
  let whole: { name: string; text: string } | undefined;
  eachField(row, (name, value) => {
    if (
      typeof value !== 'string' ||
      !value.includes(lastWords) ||
      value.includes(text.slice(-cut.length - OVERLAP))
    )
      return;
    const goesOn = !value.trimEnd().endsWith(lastWords);
    if (goesOn && value.length > (whole?.text.length ?? 0)) whole = { name, text: value.trim() };
  });
  return whole;
}
