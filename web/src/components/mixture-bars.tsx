import { graphql, type ResultOf } from '../api/graphql';
import { Bars } from './bars';
import { colourOf } from './colours';
import { TopicLink, TopicName, useWeightFormat } from './links';

export const MixtureFields = graphql(
  `
    fragment MixtureFields on Mixture {
      topics(first: 6) {
        weight
        topic {
          ...TopicName
        }
      }
    }
  `,
  [TopicName],
);

/** A topic with less than this part of the leading one's weight is only the prior's trace. */
const LEAST_PART = 0.01;

/** A text's leading topics. Colours go by rank, so that no two of them share one. */
export function MixtureBars({ topics }: ResultOf<typeof MixtureFields>) {
  const present = topics.filter(({ weight }) => Math.abs(weight) >= LEAST_PART * Math.abs(topics[0].weight));
  const bars = present.map(({ weight, topic }, rank) => ({
    label: <TopicLink topic={topic} />,
    value: weight,
    colour: colourOf(rank),
  }));
  return <Bars bars={bars} format={useWeightFormat()} />;
}
