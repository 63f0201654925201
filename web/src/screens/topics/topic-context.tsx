/** What the corpus says around one topic: when it comes up, in what mood, and with which names. */
import { useCorpusFields } from '../../api/corpus-fields';
import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { Bars } from '../../components/bars';
import { colourOf, GREEN, GREY, RED } from '../../components/colours';
import { Chips } from '../../components/document-card';
import { Empty } from '../../components/notices';
import { Panel } from '../../components/panel';
import { PrevalenceFields, TrendChart } from '../../components/trend-chart';
import { percent, whole } from '../../words/format';

export type Chosen = { model: string; topic: number };

const SAMPLE_SIZE = 1000;

const Trend = graphql(
  `
    query Trend($model: ID!, $topic: Int!) {
      model(id: $model) {
        id
        topic(index: $topic) {
          id
          index
          label
          prevalenceOverTime {
            ...PrevalenceFields
          }
        }
      }
    }
  `,
  [PrevalenceFields],
);

const Sentiment = graphql(`
  query Sentiment($model: ID!, $topic: Int!, $sampleSize: Int) {
    model(id: $model) {
      id
      topic(index: $topic) {
        id
        language(sampleSize: $sampleSize) {
          sentiment {
            levels {
              level
              share
            }
          }
          entities(first: 8) {
            text
          }
        }
      }
    }
  }
`);

const LEVELS = {
  MALIGNANT: { label: 'Very negative', colour: RED },
  NEGATIVE: { label: 'Negative', colour: RED },
  NEUTRAL: { label: 'Neutral', colour: GREY },
  POSITIVE: { label: 'Positive', colour: GREEN },
};

export function TopicTrend(chosen: Chosen) {
  const { isDated } = useCorpusFields();
  const answer = useAnswer(Trend, chosen, { skip: !isDated });
  if (!isDated) return null;
  return (
    <Panel title="Over time" answer={answer}>
      {({ model }) => {
        const { index, label, prevalenceOverTime } = model.topic!;
        if (prevalenceOverTime!.length < 2)
          return <Empty>The documents have too few dates to show a trend.</Empty>;
        return (
          <TrendChart
            label={`“${label}” by period in UTC, with 95% intervals`}
            periods={prevalenceOverTime!}
            colour={colourOf(index)}
          />
        );
      }}
    </Panel>
  );
}

export function TopicSentiment(chosen: Chosen) {
  return (
    <Panel
      title="Mood and names (sentiment, entities)"
      answer={useAnswer(Sentiment, { ...chosen, sampleSize: SAMPLE_SIZE })}
    >
      {({ model }) => {
        const { sentiment, entities } = model.topic!.language;
        if (!sentiment) return <Empty>No document has this topic.</Empty>;
        return (
          <>
            <Bars
              bars={sentiment.levels.map(({ level, share }) => ({ ...LEVELS[level], value: share }))}
              format={percent}
              max={1}
            />
            <p className="chips">
              <Chips items={entities.map(({ text }) => text)} />
            </p>
            <p className="note">
              By word lists for English and Chinese, in up to {whole(SAMPLE_SIZE)} documents.
            </p>
          </>
        );
      }}
    </Panel>
  );
}
