/** What the learned ranker knows about a tag for a text. Every signal is scaled to be about one in size. */
export const Signal = Object.freeze({
  /** The tag's linear score for the text, for its title alone, and less that of the best tag. */
  margin: 0,
  titleMargin: 1,
  marginGap: 2,
  /** Its share of the neighbours' votes, the root of that, and its share when the nearest count for most. */
  vote: 3,
  voteRoot: 4,
  sharpVote: 5,
  /** The similarity of the nearest neighbour that has the tag, and of the nearest of all. */
  nearestWithTag: 6,
  nearest: 7,
  /** The cosine with the mean of the tag's documents, by terms and by topics. */
  centroid: 8,
  topic: 9,
  /** How much of its name is in the text and in the title, and how heavy those terms are in the text. */
  nameCover: 10,
  titleCover: 11,
  nameWeight: 12,
  /** If its whole name is there: how often that has meant the tag, and how rare the name is. */
  nameReliability: 13,
  nameRarity: 14,
  /** Its number of documents, and the text's number of terms, as logarithms. */
  uses: 15,
  length: 16,
  /** How often it goes with the other likely tags. */
  company: 17,
  /** Its place by the rule of thumb, and how many of the other tags that rule expects to apply. */
  rank: 18,
  rivals: 19,
  /** The likeliest other tag whose name shares a term with its own. */
  namesake: 20,
});

export const SIGNALS = Object.keys(Signal).length;

/** A tagger with an encoder has these as well. */
export const MeaningSignal = Object.freeze({
  /** The root of its share of the votes of the neighbours by meaning, and the similarity of the nearest that has it. */
  voteRoot: SIGNALS,
  nearestWithTag: SIGNALS + 1,
  /** The cosines with the mean of the tag's documents, and with its name. */
  centroid: SIGNALS + 2,
  name: SIGNALS + 3,
});

export const signalCount = (hasEncoder: boolean): number =>
  SIGNALS + (hasEncoder ? Object.keys(MeaningSignal).length : 0);

/**
 * Rough log-odds that need no training. They choose the candidates, and the ranker learns what they miss. The round
 * coefficients were chosen with the other defaults, on cuts of the training splits of `bench/tagging.js`. Stored
 * rankers are corrections to this very rule, so it must not change. An encoder's signals simply count alike.
 */
export const ruleOfThumb = (signals: readonly number[]): number =>
  -2.5 +
  2.5 * signals[Signal.margin] +
  2 * signals[Signal.voteRoot] +
  1.5 * signals[Signal.centroid] +
  signals[Signal.nameCover] ** 2 +
  signals[Signal.nameReliability] +
  (signals.length > SIGNALS
    ? signals[MeaningSignal.voteRoot] + signals[MeaningSignal.centroid] + signals[MeaningSignal.name] - 1.5
    : 0);
