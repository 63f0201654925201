/** Where a model's files are, beside /graphql. */
export const modelPath = ({ corpus, model }: { corpus: string; model: string }): string =>
  `corpora/${encodeURIComponent(corpus)}/models/${encodeURIComponent(model)}`;
