import type { ReactNode } from 'react';
import { useAddress } from '../../address';
import { mutate } from '../../api/client';
import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { DialogButton } from '../../components/actions';
import { Bars } from '../../components/bars';
import { colourOf } from '../../components/colours';
import { Input } from '../../components/fields';
import { Swatch, TermLink, useWeightFormat } from '../../components/links';
import { Panel } from '../../components/panel';
import { useCorpus, useModel } from '../../shell/study';
import { count, decimal, percent } from '../../words/format';
import { LeaveOut } from '../cleaning/choices';
import { ownTerms, type TopicSummary } from './topic-summaries';

export const WORDS_SHOWN = 12;
/** Sievert and Shirley (2014) found that people read topics best at this λ. */
const USUAL_LAMBDA = 0.6;

const RelevantTerms = graphql(`
  query RelevantTerms($model: ID!, $topic: Int!, $first: Int, $lambda: Float!) {
    model(id: $model) {
      id
      topic(index: $topic) {
        id
        index
        terms(first: $first, ranking: RELEVANCE, lambda: $lambda) {
          term
          weight
          share
          overallShare
        }
      }
    }
  }
`);

const LabelTopic = graphql(`
  mutation LabelTopic($corpus: String!, $model: String!, $topic: Int!, $label: String) {
    updateModel(corpus: $corpus, name: $model, input: { labels: [{ topic: $topic, label: $label }] }) {
      id
    }
  }
`);

export const useLambda = () => Number(useAddress().get('lambda') ?? USUAL_LAMBDA);

function Rename({ topic: { index, label, automaticLabel } }: { topic: TopicSummary }) {
  const corpus = useCorpus().name;
  const { name, isReplaced } = useModel();
  return (
    <DialogButton
      submit="Rename"
      title={`Rename topic ${index}`}
      disabled={isReplaced}
      run={(values) =>
        mutate(LabelTopic, { corpus, model: name, topic: index, label: values('label') || null })
      }
    >
      <Input
        label="Name"
        name="label"
        defaultValue={label === automaticLabel ? '' : label}
        placeholder={automaticLabel}
        note="Left empty, it is named by its words."
      />
    </DialogButton>
  );
}

/** A topic's name, size and words. `children` are further buttons. */
export function TopicWords({ topic, children }: { topic: TopicSummary; children: ReactNode }) {
  const { change } = useAddress();
  const format = useWeightFormat();
  const lambda = useLambda();
  const answer = useAnswer(RelevantTerms, {
    model: useModel().id,
    topic: topic.index,
    first: WORDS_SHOWN,
    lambda,
  });
  const title = (
    <>
      <Swatch index={topic.index} /> {topic.index}. {topic.label}
    </>
  );
  const controls = (
    <>
      <p className="note">
        {percent(topic.documentShare)} of the corpus, and the leading topic of{' '}
        {count(topic.leadingDocumentCount, 'document')}.
      </p>
      <div className="buttons">
        <Rename topic={topic} />
        {children}
      </div>
    </>
  );
  return (
    <Panel title={title} answer={answer} controls={controls}>
      {({ model }) => {
        const { index, terms } = model.topic!;
        const bars = ownTerms(terms).map(({ term, weight }) => ({
          label: <TermLink term={term} />,
          value: weight,
          colour: colourOf(index),
          action: <LeaveOut word={term} />,
        }));
        return (
          <>
            <Bars bars={bars} format={format} />
            {bars.some(({ value }) => value < 0) && (
              <p className="note">Hatched words, on the left, count against this topic (negative weights).</p>
            )}
            <label className="slider note">
              Distinctive
              <input
                type="range"
                aria-label="From distinctive to frequent words (relevance λ)"
                min={0}
                max={1}
                step={0.1}
                value={lambda}
                onChange={({ target }) => change({ lambda: target.value }, { replace: true })}
              />
              Frequent (λ = {decimal(lambda, 1)})
            </label>
          </>
        );
      }}
    </Panel>
  );
}
