import { seededRandom } from '#dist/math/random';

/** Marsaglia and Tsang's sampler of the gamma distribution (2000). */
function gamma(shape, random) {
  if (shape < 1) return gamma(shape + 1, random) * random() ** (1 / shape);
  const d = shape - 1 / 3;
  for (;;) {
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    const v = (1 + normal / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(random()) < normal ** 2 / 2 + d - d * v + d * Math.log(v)) return d * v;
  }
}

function sampler(weights, random) {
  let total = 0;
  const bounds = weights.map((weight) => (total += weight));
  return () => {
    const point = random() * total;
    return bounds.findIndex((bound) => bound >= point);
  };
}

/**
 * Texts drawn as LDA assumes, so that topics share words and documents mix topics. A `background` share of the
 * tokens comes from common words that belong to no topic.
 */
export function generatedTexts({
  topics,
  documents = 400,
  length = 60,
  alpha = 0.1,
  background = 0,
  seed = 1,
}) {
  const random = seededRandom(seed);
  const dirichlet = (size, shape) =>
    sampler(
      Array.from({ length: size }, () => gamma(shape, random)),
      random,
    );
  const words = Array.from({ length: topics }, () => dirichlet(60 * topics, 0.05));
  const common = sampler(
    Array.from({ length: 100 }, (_, rank) => 1 / (rank + 1)),
    random,
  );
  return Array.from({ length: documents }, () => {
    const topic = dirichlet(topics, alpha);
    return Array.from({ length }, () =>
      random() < background ? `c${common()}` : `w${words[topic()]()}`,
    ).join(' ');
  });
}
