import * as Plot from '@observablehq/plot';
import { graphql, type VariablesOf } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { Chart } from '../../components/chart';
import { BLUE, RED } from '../../components/colours';
import { Empty } from '../../components/notices';
import { Panel } from '../../components/panel';
import { decimal } from '../../words/format';

const Zipf = graphql(`
  query Zipf($corpus: String!, $pipeline: PipelineInput) {
    corpus(name: $corpus) {
      id
      vocabulary(pipeline: $pipeline) {
        id
        zipf {
          exponent
          constant
          rSquared
        }
        terms(first: 2000) {
          nodes {
            term
            rank
            frequency
          }
        }
      }
    }
  }
`);

export function ZipfPlot(source: VariablesOf<typeof Zipf>) {
  return (
    <Panel title="Common and rare words (Zipf’s law)" answer={useAnswer(Zipf, source)}>
      {(data) => {
        const { zipf, terms } = data.corpus!.vocabulary;
        if (!zipf) return <Empty>There are too few words to draw.</Empty>;
        const marks = [
          Plot.line(terms.nodes, {
            x: 'rank',
            y: ({ rank }) => zipf.constant / rank ** zipf.exponent,
            stroke: RED,
            strokeDasharray: '5 4',
          }),
          Plot.dot(terms.nodes, { x: 'rank', y: 'frequency', r: 2, fill: BLUE, title: 'term', tip: true }),
        ];
        return (
          <>
            <Chart
              label="Uses against rank"
              options={{
                x: { type: 'log', label: 'Rank' },
                y: { type: 'log', label: 'Uses', grid: true },
                marks,
              }}
            />
            <p className="note">
              Dashed: uses = {decimal(zipf.constant, 0)} / rank<sup>{decimal(zipf.exponent)}</sup>, with R² ={' '}
              {decimal(zipf.rSquared, 3)}.
            </p>
          </>
        );
      }}
    </Panel>
  );
}
