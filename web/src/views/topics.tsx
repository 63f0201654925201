import * as Plot from '@observablehq/plot';
import { graphql } from '../api/graphql';
import { useQuery } from '../api/hooks';
import { percent } from '../components/bars';
import { Chart, colourOf } from '../components/chart';
import { Panel } from '../components/panel';
import { linkTo, setParameters, useRoute } from '../route';
import { TopicDocuments, TopicPrevalence, TopicSentiment } from './topic-context';
import { TopicTerms } from './topic-terms';

const TopicMap = graphql(`
  query TopicMap($corpus: String!, $model: String!) {
    corpus(name: $corpus) {
      model(name: $model) {
        id
        stale
        topics {
          index
          label
          share
          position {
            x
            y
          }
        }
      }
    }
  }
`);

function MapPanel({ corpus, model, topic }: { corpus: string; model: string; topic: number }) {
  return (
    <Panel title="Topic map" query={useQuery(TopicMap, { corpus, model })}>
      {(data) => {
        const { id, stale, topics } = data.corpus!.model!;
        const points = topics!.map(({ position, ...rest }) => ({ ...rest, ...position }));
        const place = { x: 'x', y: 'y' };
        const marks = [
          Plot.dot(points, {
            ...place,
            r: 'share',
            fill: ({ index }) => colourOf(index),
            fillOpacity: ({ index }) => (index === topic ? 0.9 : 0.4),
          }),
          Plot.dot(points, { ...place, r: 'share', filter: ({ index }) => index === topic, strokeWidth: 2 }),
          Plot.text(points, {
            ...place,
            text: 'index',
            filter: ({ index }) => points.length <= 60 || index === topic,
          }),
          Plot.tip(points, Plot.pointer({ ...place, title: 'label' })),
        ];
        const r = { range: [0, Math.min(40, 150 / Math.sqrt(points.length))] };
        return (
          <>
            <Chart<{ index: number }>
              label="Topics that share terms lie close together"
              options={{ height: 400, margin: 44, marginLeft: 44, marginBottom: 44, axis: null, r, marks }}
              onPick={({ index }) => setParameters({ topic: index })}
            />
            <select
              aria-label="Topic"
              value={topic}
              onChange={({ target }) => setParameters({ topic: target.value })}
            >
              {points.map(({ index, label, share }) => (
                <option key={index} value={index}>
                  {index}. {label} ({percent(share)})
                </option>
              ))}
            </select>
            <p className="note">
              Topics that share terms lie close, and area is share of the model.{' '}
              <a href={linkTo('fit', { job: id })}>See how the fit went</a>.
              {stale && ' The corpus has changed since.'}
            </p>
          </>
        );
      }}
    </Panel>
  );
}

export function Topics({ corpus, model }: { corpus: string; model: string }) {
  const chosen = { corpus, model, topic: Number(useRoute().parameters.topic ?? 0) };
  return (
    <div className="pair">
      <MapPanel {...chosen} />
      <TopicTerms {...chosen} />
      <div className="stack">
        <TopicPrevalence {...chosen} />
        <TopicSentiment {...chosen} />
      </div>
      <TopicDocuments {...chosen} />
    </div>
  );
}
