import * as Plot from '@observablehq/plot';
import { graphql } from '../api/graphql';
import { useQuery } from '../api/hooks';
import { Chart, colourOf } from '../components/chart';
import { ParameterBox } from '../components/fields';
import { PageFields, Pager } from '../components/pager';
import { Empty, Panel } from '../components/panel';
import { linkTo, setParameters, useRoute } from '../route';

const TermPage = graphql(
  `
    query TermPage($corpus: String!, $order: TermOrderField, $prefix: String, $after: String) {
      corpus(name: $corpus) {
        vocabulary {
          terms(first: 15, after: $after, prefix: $prefix, orderBy: { field: $order }) {
            totalCount
            nodes {
              term
              frequency
              documentFrequency
              tfIdf
              snr
            }
            pageInfo {
              ...PageFields
            }
          }
        }
      }
    }
  `,
  [PageFields],
);

const Zipf = graphql(`
  query Zipf($corpus: String!) {
    corpus(name: $corpus) {
      vocabulary {
        zipf {
          exponent
          constant
          rSquared
        }
        terms(first: 5000) {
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

const COLUMNS = {
  TERM: 'Term',
  FREQUENCY: 'Count',
  DOCUMENT_FREQUENCY: 'Documents',
  TF_IDF: 'TF-IDF',
  SNR: 'SNR',
};

function TermTable({ corpus }: { corpus: string }) {
  const { order = 'FREQUENCY', prefix, after } = useRoute().parameters;
  const query = useQuery(TermPage, { corpus, order: order as keyof typeof COLUMNS, prefix, after });
  return (
    <Panel title="Vocabulary" query={query} controls={<ParameterBox name="prefix" label="Starting with" />}>
      {(data) => {
        const { nodes, pageInfo, totalCount } = data.corpus!.vocabulary.terms;
        if (totalCount === 0) return <Empty>There is no such term.</Empty>;
        return (
          <div className="scroll">
            <table className="numbers">
              <thead>
                <tr>
                  {Object.entries(COLUMNS).map(([field, title]) => (
                    <th key={field}>
                      <button
                        className="link"
                        aria-pressed={field === order}
                        onClick={() => setParameters({ order: field, after: undefined })}
                      >
                        {title}
                      </button>
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {nodes.map(({ term, frequency, documentFrequency, tfIdf, snr }) => (
                  <tr key={term}>
                    <td>
                      <a href={linkTo('terms', { term })}>{term}</a>
                    </td>
                    <td>{frequency.toLocaleString()}</td>
                    <td>{documentFrequency.toLocaleString()}</td>
                    <td>{tfIdf.toFixed(1)}</td>
                    <td>{snr.toFixed(2)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
            <Pager page={pageInfo} total={totalCount} noun="terms" />
          </div>
        );
      }}
    </Panel>
  );
}

function ZipfPlot({ corpus }: { corpus: string }) {
  return (
    <Panel title="Zipf's law" query={useQuery(Zipf, { corpus })}>
      {(data) => {
        const { zipf, terms } = data.corpus!.vocabulary;
        if (!zipf) return <Empty>There are too few terms to fit the law.</Empty>;
        const marks = [
          Plot.line(terms.nodes, {
            x: 'rank',
            y: ({ rank }) => zipf.constant / rank ** zipf.exponent,
            stroke: colourOf(2),
            strokeDasharray: '5 4',
          }),
          Plot.dot(terms.nodes, {
            x: 'rank',
            y: 'frequency',
            r: 2,
            fill: colourOf(0),
            title: 'term',
            tip: true,
          }),
        ];
        return (
          <>
            <Chart
              label="Count against rank"
              options={{
                height: 440,
                x: { type: 'log', label: 'Rank' },
                y: { type: 'log', label: 'Count', grid: true },
                marks,
              }}
            />
            <p className="note">
              Dashed: count = {zipf.constant.toFixed(0)} / rank<sup>{zipf.exponent.toFixed(2)}</sup>, with R²
              = {zipf.rSquared.toFixed(3)}.
            </p>
          </>
        );
      }}
    </Panel>
  );
}

export const Vocabulary = ({ corpus }: { corpus: string }) => (
  <div className="pair">
    <TermTable corpus={corpus} />
    <ZipfPlot corpus={corpus} />
  </div>
);
