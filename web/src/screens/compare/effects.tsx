import { Link } from 'react-router';
import { useAddress } from '../../address';
import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { Select } from '../../components/fields';
import { Panel } from '../../components/panel';
import { useModel } from '../../shell/study';
import { count, whole } from '../../words/format';
import { TopicTrend } from '../topics/topic-context';
import { EffectFields, isClear, type Effect } from './effect';
import { EffectTable } from './effect-table';
import { fieldIn, type Test } from './test';
import { TopicByGroup } from './topic-by-group';

const TopicEffects = graphql(
  `
    query TopicEffects(
      $model: ID!
      $of: String!
      $controls: [String!]
      $clusterBy: String
      $reference: String
    ) {
      model(id: $model) {
        id
        effects(of: $of, controls: $controls, clusterBy: $clusterBy, reference: $reference) {
          ...EffectFields
        }
      }
    }
  `,
  [EffectFields],
);

function titleOf({ level, reference }: Effect, { of }: Test): string {
  if (level === null) return of === 'date' ? 'Change in a year' : `Change as ${fieldIn(of)} grows by one`;
  return `${level} against ${reference ?? 'the rest'}`;
}

export function Effects({ test }: { test: Test }) {
  const { get, change, to } = useAddress();
  const model = useModel().id;
  const answer = useAnswer(TopicEffects, { model, ...test });
  const isCurrent = !answer.problem && answer.data?.model.id === model;
  const all = isCurrent ? answer.data!.model.effects! : [];
  const levels = [...new Set(all.flatMap(({ level }) => level ?? []))];
  const level = levels.find((name) => name === get('level')) ?? levels.at(0) ?? null;
  const effects = all
    .filter((effect) => effect.level === level)
    .toSorted((a, b) => Number(isClear(b)) - Number(isClear(a)) || b.estimate - a.estimate);
  const chosen = effects.find(({ topic }) => String(topic.index) === get('topic')) ?? effects.at(0);
  const title = chosen ? titleOf(chosen, test) : 'Differences';
  const controls = levels.length > 1 && (
    <div className="row">
      <Select
        label="Group"
        value={level!}
        options={levels}
        onChange={(name) => change({ level: name }, { replace: true })}
      />
    </div>
  );
  return (
    <div className="pair uneven">
      <Panel
        title={title}
        answer={{ ...answer, data: chosen }}
        controls={controls}
        hint="There is nothing to compare."
      >
        {({ documentCount, missingCount, clusterCount, topic }) => (
          <>
            <p role="status">
              <strong>
                {effects.filter(isClear).length} of {count(effects.length, 'topic')} differ clearly.
              </strong>{' '}
              <span className="note">
                From {count(documentCount, 'document')}
                {clusterCount && ` in ${count(clusterCount, 'cluster')}`}
                {missingCount > 0 && `; ${whole(missingCount)} without a value were left out`}.
              </span>
            </p>
            <EffectTable effects={effects} title={title} chosen={topic.index} />
            <div className="buttons">
              <Link className="button" to={to('download')}>
                Put this test in a report
              </Link>
            </div>
          </>
        )}
      </Panel>
      <div className="beside">
        {chosen && level !== null && (
          <TopicByGroup topic={chosen.topic} by={fieldIn(test.of)} compared={[level, chosen.reference]} />
        )}
        {chosen && test.of === 'date' && <TopicTrend model={model} topic={chosen.topic.index} />}
      </div>
    </div>
  );
}
