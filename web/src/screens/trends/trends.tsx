import { useCorpusFields } from '../../api/corpus-fields';
import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { colourOf } from '../../components/colours';
import { TopicLink } from '../../components/links';
import { Empty } from '../../components/notices';
import { Panel } from '../../components/panel';
import { PrevalenceFields, TrendChart } from '../../components/trend-chart';
import { useModel } from '../../shell/study';
import { points } from '../../words/format';
import { EffectFields, intervalOf } from '../compare/effect';
import { NewSubjects } from './new-subjects';

const CHARTS = 4;

const Movers = graphql(
  `
    query Movers($model: ID!) {
      model(id: $model) {
        id
        risingTopics {
          ...Mover
        }
        fallingTopics {
          ...Mover
        }
      }
    }

    fragment Mover on Effect {
      ...EffectFields
      topic {
        id
        prevalenceOverTime {
          ...PrevalenceFields
        }
      }
    }
  `,
  [EffectFields, PrevalenceFields],
);

export function Trends() {
  const { isDated, answer: fields } = useCorpusFields();
  const answer = useAnswer(Movers, { model: useModel().id }, { skip: !isDated });
  const movers = (title: string, field: 'risingTopics' | 'fallingTopics') => (
    <Panel title={title} answer={answer} hint={fields.data && 'The documents have no dates.'}>
      {({ model }) => {
        if (!model[field]?.length) return <Empty>No topic is clearly {title.toLowerCase()}.</Empty>;
        return model[field].map((effect, rank) => {
          const { topic, estimate } = effect;
          const change = `${points(estimate, estimate)} points a year (${intervalOf(effect, estimate)})`;
          return (
            <div className="document" key={topic.id}>
              <h3>
                <TopicLink topic={topic} />
              </h3>
              {rank < CHARTS ? (
                <TrendChart
                  label={change}
                  periods={topic.prevalenceOverTime!}
                  colour={colourOf(topic.index)}
                  height={150}
                />
              ) : (
                <p className="note">{change}</p>
              )}
            </div>
          );
        });
      }}
    </Panel>
  );
  return (
    <div className="stack">
      <NewSubjects />
      <div className="pair">
        {movers('Rising', 'risingTopics')}
        {movers('Falling', 'fallingTopics')}
      </div>
    </div>
  );
}
