/** A stretch whose length changed: where it now starts and ends, and where it did before. */
interface Edit {
  readonly start: number;
  readonly end: number;
  readonly from: number;
  readonly to: number;
}

/** A text in which stretches were replaced, and which knows where its characters came from. */
export class EditedText {
  /** The edits of each call of `replace`, the latest first. */
  private readonly rounds: Edit[][] = [];

  constructor(public text: string) {}

  /** Replaces each match of a global `pattern`, which has no groups. */
  replace(pattern: RegExp, replacement: (found: string, at: number, text: string) => string): void {
    // Replacing by a function is slow to start, and most texts have no match.
    if (this.text.search(pattern) < 0) return;
    const edits: Edit[] = [];
    let shift = 0;
    this.text = this.text.replace(pattern, (found: string, from: number, text: string) => {
      const put = replacement(found, from, text);
      if (put.length !== found.length)
        edits.push({ start: from + shift, end: from + shift + put.length, from, to: from + found.length });
      shift += put.length - found.length;
      return put;
    });
    if (edits.length > 0) this.rounds.unshift(edits);
  }

  /** Turns the first `count` places in the text into places in the original. They should mostly ascend. */
  restore(places: Int32Array, count: number): void {
    for (const edits of this.rounds) {
      for (let i = 0, last = -1; i < count; i++) {
        const place = places[i];
        while (last + 1 < edits.length && edits[last + 1].start <= place) last++;
        while (last >= 0 && edits[last].start > place) last--;
        if (last < 0) continue;
        const { end, from, to } = edits[last];
        places[i] = place < end ? from : to + place - end;
      }
    }
  }
}
