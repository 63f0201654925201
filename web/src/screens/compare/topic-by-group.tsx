import * as Plot from '@observablehq/plot';
import { Fragment } from 'react';
import { graphql, type ResultOf } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { Chart } from '../../components/chart';
import { colourOf } from '../../components/colours';
import { TermChips, TopicLink, type TopicName } from '../../components/links';
import { Panel } from '../../components/panel';
import { describeGroup, PrevalenceFields } from '../../components/trend-chart';
import { useModel } from '../../shell/study';

/** Under this z-score, a word's lead in a group may be chance. */
const LEAST_SCORE = 2;

const Groups = graphql(
  `
    query Groups($model: ID!, $topic: Int!, $by: String!, $byTag: Boolean!) {
      model(id: $model) {
        id
        topic(index: $topic) {
          id
          prevalenceByTag(first: 20) @include(if: $byTag) {
            ...PrevalenceFields
          }
          prevalenceByMetadata(field: $by, first: 20) @skip(if: $byTag) {
            ...PrevalenceFields
          }
          termsByGroup(by: $by, first: 8) {
            group
            terms {
              term
              score
            }
          }
        }
      }
    }
  `,
  [PrevalenceFields],
);

interface Props {
  topic: ResultOf<typeof TopicName>;
  by: string;
  /** The groups whose words are shown. */
  compared: (string | null)[];
}

export function TopicByGroup({ topic, by, compared }: Props) {
  const answer = useAnswer(Groups, { model: useModel().id, topic: topic.index, by, byTag: by === 'tag' });
  return (
    <Panel title={<TopicLink topic={topic} />} answer={answer}>
      {({ model }) => {
        const { prevalenceByTag, prevalenceByMetadata, termsByGroup } = model.topic!;
        const groups = prevalenceByTag ?? prevalenceByMetadata ?? [];
        const colour = colourOf(topic.index);
        const marks = [
          Plot.axisY({ label: null, tickSize: 0, lineWidth: 9, textOverflow: 'ellipsis' }),
          Plot.barX(groups, {
            y: 'group',
            x: 'share',
            fill: colour,
            fillOpacity: 0.45,
            title: describeGroup,
            tip: true,
          }),
          Plot.ruleY(groups, { y: 'group', x1: 'low', x2: 'high', strokeWidth: 1.5 }),
        ];
        const options = {
          height: 50 + 28 * groups.length,
          marginTop: 4,
          marginLeft: 120,
          x: { label: 'Share of documents', tickFormat: '~%', ticks: 4, grid: true },
          y: { type: 'band' as const, domain: groups.map(({ group }) => group) },
          marks,
        };
        return (
          <>
            <Chart label="Plain shares with 95% intervals, with nothing held equal" options={options} />
            {termsByGroup!
              .filter(({ group }) => compared.includes(group))
              .map(({ group, terms }) => {
                const clear = terms.filter(({ score }) => score >= LEAST_SCORE);
                return (
                  <Fragment key={group}>
                    <h3>How {group} speaks of it</h3>
                    {clear.length > 0 ? (
                      <TermChips terms={clear} />
                    ) : (
                      <p className="note">No word stands out.</p>
                    )}
                  </Fragment>
                );
              })}
          </>
        );
      }}
    </Panel>
  );
}
