import { placeName, type Place } from './rows.js';

/** What the user should know of one file. Something that befalls many rows is told once, with a count. */
export class Warnings {
  private readonly notes = new Map<string, { count: number; first?: Place; advice?: string } | undefined>();

  add(...notes: string[]): void {
    for (const note of notes) this.notes.set(note, undefined);
  }

  /** `phrase` has a "#" where the count goes. */
  count(phrase: string, place: Place | undefined, advice?: string): void {
    const tally = this.notes.get(phrase);
    if (tally) tally.count++;
    else this.notes.set(phrase, { count: 1, first: place, advice });
  }

  list(): string[] {
    return [...this.notes].map(([note, tally]) => {
      if (!tally) return note;
      const where = tally.first ? `, the first at ${placeName(tally.first)}` : '';
      const advice = tally.advice ? ` ${tally.advice}` : '';
      return `${note.replace('#', String(tally.count))}${where}.${advice}`;
    });
  }
}
