/** What the corpus says around one topic: when it comes up, in what mood, and where. */
import * as Plot from '@observablehq/plot';
import { graphql } from '../api/graphql';
import { useQuery } from '../api/hooks';
import { Bars, percent } from '../components/bars';
import { Chart, colourOf } from '../components/chart';
import { DocumentCard, DocumentFields } from '../components/document-card';
import { Empty, Panel } from '../components/panel';

type Chosen = { corpus: string; model: string; topic: number };

const Prevalence = graphql(`
  query Prevalence($corpus: String!, $model: String!, $topic: Int!) {
    corpus(name: $corpus) {
      model(name: $model) {
        topic(index: $topic) {
          index
          prevalenceOverTime {
            group
            start
            share
          }
        }
      }
    }
  }
`);

export function TopicPrevalence(chosen: Chosen) {
  return (
    <Panel title="Prevalence over time" query={useQuery(Prevalence, chosen)}>
      {(data) => {
        const { index, prevalenceOverTime } = data.corpus!.model!.topic!;
        const periods = prevalenceOverTime!.map((period) => ({ ...period, start: new Date(period.start!) }));
        if (periods.length < 2) return <Empty>The documents have too few dates to show a trend.</Empty>;
        const [place, colour] = [{ x: 'start', y: 'share' }, colourOf(index)];
        const marks = [
          Plot.areaY(periods, { ...place, fill: colour, fillOpacity: 0.15 }),
          Plot.line(periods, {
            ...place,
            stroke: colour,
            tip: true,
            title: ({ group, share }) => `${group}: ${percent(share)}`,
          }),
        ];
        return (
          <Chart
            label="The topic's share over time"
            options={{ x: { label: null }, y: { label: 'Share', tickFormat: '~%', grid: true }, marks }}
          />
        );
      }}
    </Panel>
  );
}

const Sentiment = graphql(`
  query Sentiment($corpus: String!, $model: String!, $topic: Int!) {
    corpus(name: $corpus) {
      model(name: $model) {
        topic(index: $topic) {
          language(sampleSize: 1000) {
            sentiment {
              polarity
              levels {
                level
                share
              }
            }
            entities(first: 8) {
              text
              type
            }
          }
        }
      }
    }
  }
`);

const LEVEL_COLOURS = {
  MALIGNANT: '#b3261e',
  NEGATIVE: colourOf(2),
  NEUTRAL: colourOf(9),
  POSITIVE: colourOf(4),
};

export function TopicSentiment(chosen: Chosen) {
  return (
    <Panel title="Sentiment and entities" query={useQuery(Sentiment, chosen)}>
      {(data) => {
        const { sentiment, entities } = data.corpus!.model!.topic!.language;
        if (!sentiment) return <Empty>No document has this topic.</Empty>;
        const bars = sentiment.levels.map(({ level, share }) => ({
          label: level.toLowerCase(),
          value: share,
          colour: LEVEL_COLOURS[level],
        }));
        return (
          <>
            <Bars bars={bars} format={percent} max={1} />
            <p>
              {entities.map(({ text, type }) => (
                <span className="chip" title={type} key={text + type}>
                  {text}
                </span>
              ))}
            </p>
            <p className="note">
              Mean polarity {sentiment.polarity.toFixed(2)}, on a scale from −1 to 1, in a sample of up to
              1,000 documents.
            </p>
          </>
        );
      }}
    </Panel>
  );
}

const TopDocuments = graphql(
  `
    query TopDocuments($corpus: String!, $model: String!, $topic: Int!) {
      corpus(name: $corpus) {
        model(name: $model) {
          topic(index: $topic) {
            topDocuments(first: 4) {
              document {
                ...DocumentFields
              }
            }
          }
        }
      }
    }
  `,
  [DocumentFields],
);

export function TopicDocuments(chosen: Chosen) {
  return (
    <Panel title="Top documents" query={useQuery(TopDocuments, chosen)}>
      {(data) => {
        const { topDocuments } = data.corpus!.model!.topic!;
        if (topDocuments.length === 0) return <Empty>No document has this topic.</Empty>;
        return topDocuments.map(({ document }) => <DocumentCard key={document.key} document={document} />);
      }}
    </Panel>
  );
}
