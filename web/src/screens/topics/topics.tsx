import { useEffect, useRef } from 'react';
import { Link } from 'react-router';
import { useAddress } from '../../address';
import { useAnswer } from '../../api/hooks';
import { isUnfinished } from '../../api/jobs';
import { Input, useParameter } from '../../components/fields';
import { Empty } from '../../components/notices';
import { Panel } from '../../components/panel';
import { useTabs } from '../../components/tabs';
import { useModel } from '../../shell/study';
import { count } from '../../words/format';
import { ModelNotices, useSuccessor } from './model-notices';
import { TopicSentiment, TopicTrend } from './topic-context';
import { TopicDocuments } from './topic-documents';
import { ReduceTopics, TopicEdits } from './topic-edits';
import { TopicList } from './topic-list';
import { TopicMap } from './topic-map';
import { matches, TopicSummaries } from './topic-summaries';
import { TopicWords } from './topic-words';

export function Topics() {
  const model = useModel();
  const { get, to } = useAddress();
  const { view, tabs } = useTabs('view', { map: 'Map', list: 'List' });
  const search = useParameter('find');
  const isBusy = isUnfinished(useSuccessor());
  const answer = useAnswer(TopicSummaries, { model: model.id });
  // While another model loads, the numbers of this one's topics must not be applied to it.
  const summaries = answer.data?.model.id === model.id ? answer.data.model : undefined;
  const topics = summaries?.topics ?? [];
  const found = topics.filter((topic) => matches(topic, search.value));
  const largest = topics.toSorted((a, b) => b.documentShare - a.documentShare).at(0);
  const topic = get('topic') ? topics[Number(get('topic'))] : largest;
  const chosen = topic && { model: model.id, topic: topic.index };

  // On a narrow screen the topic lies below the map, where a tap would seem to do nothing.
  const details = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (get('topic') && details.current && details.current.getBoundingClientRect().top > innerHeight)
      details.current.scrollIntoView();
  }, [get('topic')]);

  const controls = (
    <div className="row">
      <Input label="Find a topic by a word" type="search" {...search} />
      {tabs}
    </div>
  );
  return (
    <>
      {summaries && <ModelNotices summaries={summaries} />}
      <div className="pair">
        <div className="beside">
          <Panel
            title={count(model.topicCount!, 'topic')}
            answer={{ ...answer, data: summaries }}
            controls={controls}
          >
            {() => (
              <>
                {view === 'map' ? (
                  <TopicMap topics={topics} found={found} chosen={topic?.index} />
                ) : (
                  <TopicList topics={found} chosen={topic?.index} />
                )}
                <div className="buttons">
                  <ReduceTopics topicCount={topics.length} disabled={isBusy} />
                  <Link className="button quiet" to={to('fit', { from: model.id, job: model.id })}>
                    Refit
                  </Link>
                </div>
              </>
            )}
          </Panel>
        </div>
        {chosen ? (
          <div className="stack" ref={details}>
            <TopicWords topic={topic}>
              <TopicEdits topic={topic} topics={topics} disabled={isBusy} />
            </TopicWords>
            <TopicTrend {...chosen} />
            <TopicDocuments {...chosen} />
            <TopicSentiment {...chosen} />
          </div>
        ) : (
          summaries && <Empty>This model has no topic {get('topic')}. Choose another.</Empty>
        )}
      </div>
    </>
  );
}
