import { graphql, type ResultOf } from '../../api/graphql';
import { JobFields } from '../../api/jobs';
import { count } from '../../words/format';
import { methodName, weightingName } from '../../words/glossary';

export const Leaderboard = graphql(
  `
    query Leaderboard($id: ID!) {
      experiment(id: $id) {
        ...JobFields
        name
        criterion
        leaderboard {
          rank
          plugin
          topicCount
          weighting
          sampleSize
          scores {
            metric
            method
            mean
          }
          runs {
            ...JobFields
            model {
              id
              status
            }
          }
        }
      }
    }
  `,
  [JobFields],
);

export type Experiment = ResultOf<typeof Leaderboard>['experiment'];
export type Candidate = Experiment['leaderboard'][number];

export const scoreOf = ({ scores }: Candidate, metric: string) =>
  scores.find((score) => score.metric === metric && !score.method)?.mean;

/** A candidate's method, with its weighting and sample where they tell it from others. */
export function seriesOf({ plugin, weighting, sampleSize }: Candidate, all: Candidate[]): string {
  const weightingDiffers = all.some((other) => other.plugin === plugin && other.weighting !== weighting);
  return [
    methodName(plugin),
    weightingDiffers && weightingName(weighting),
    sampleSize && count(sampleSize, 'document'),
  ]
    .filter(Boolean)
    .join(' · ');
}
