const MB = 2 ** 20;

/** Sizes past which input is refused. Text is measured in characters, everything else in bytes. */
export const limits = {
  /** One row, line or JSON value, and a whole text, Markdown or HTML file. */
  record: 32 * MB,
  /** Formats that are parsed in memory: a feed, a PDF, a zip archive, and others both packed and unpacked. */
  wholeFile: 384 * MB,
  /** Any file, after gzip is undone. */
  file: 16 * 1024 * MB,
  /** Text shrinks about 3 times under gzip and logs about 30 times; a bomb shrinks 1,000 times. */
  gzipRatio: 200,
  /** Below this size, no ratio is too high. */
  gzipAllowance: 256 * MB,
};

export const inMegabytes = (size: number) =>
  `${(size / MB).toLocaleString('en', { maximumSignificantDigits: 5 })} MB`;

/** Whether compressed data has grown as only a bomb does. */
export const isOverpacked = (size: number, packedSize: number) =>
  size > limits.gzipAllowance && size > limits.gzipRatio * packedSize;
