import { graphql, type ResultOf } from '../../api/graphql';
import { TopicName } from '../../components/links';
import { points } from '../../words/format';

export const EffectFields = graphql(
  `
    fragment EffectFields on Effect {
      topic {
        ...TopicName
      }
      level
      reference
      estimate
      low
      high
      pValue
      adjustedPValue
      documentCount
      missingCount
      clusterCount
    }
  `,
  [TopicName],
);

export type Effect = ResultOf<typeof EffectFields>;

/** The customary share of findings that may be false. */
const FALSE_DISCOVERY_RATE = 0.05;

export const isClear = ({ adjustedPValue }: Effect) =>
  adjustedPValue !== null && adjustedPValue < FALSE_DISCOVERY_RATE;

export const intervalOf = ({ low, high }: Effect, scale: number) =>
  low === null || high === null ? 'too few to say' : `${points(low, scale)} to ${points(high, scale)}`;
