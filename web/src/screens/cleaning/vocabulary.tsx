import { Link } from 'react-router';
import { useAddress } from '../../address';
import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { Input, useParameter } from '../../components/fields';
import { Empty } from '../../components/notices';
import { PageFields, Pager, usePage } from '../../components/pager';
import { Box, Panel } from '../../components/panel';
import { Table, useOrder } from '../../components/table';
import { useCorpus } from '../../shell/study';
import { count, decimal, languageName, listOf, whole } from '../../words/format';
import { LanguageSelect, LeaveOut, LeftOut, useCleaning } from './choices';
import { ZipfPlot } from './zipf-plot';

const PAGE_SIZE = 20;

const TermPage = graphql(
  `
    query TermPage(
      $corpus: String!
      $pipeline: PipelineInput
      $orderBy: TermOrder
      $prefix: String
      $first: Int
      $after: String
    ) {
      corpus(name: $corpus) {
        id
        vocabulary(pipeline: $pipeline) {
          id
          termCount
          languages
          terms(first: $first, after: $after, prefix: $prefix, orderBy: $orderBy) {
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

const COLUMNS = {
  TERM: { title: 'Word' },
  FREQUENCY: { title: 'Uses', numeric: true },
  DOCUMENT_FREQUENCY: { title: 'Texts', numeric: true },
  TF_IDF: { title: 'Weight (TF-IDF)', numeric: true },
  SNR: { title: 'Focus (SNR)', numeric: true },
};

export function Vocabulary() {
  const { get, to } = useAddress();
  const { stopWords, languages } = useCleaning();
  const { order, descending, headings } = useOrder(COLUMNS, 'FREQUENCY');
  const source = { corpus: useCorpus().name, pipeline: { stopWords, languages } };
  const answer = useAnswer(TermPage, {
    ...source,
    orderBy: { field: order, descending },
    prefix: get('prefix')?.trim(),
    ...usePage(PAGE_SIZE),
  });
  const vocabulary = answer.data?.corpus?.vocabulary;
  const detected =
    vocabulary && !languages && vocabulary.languages.length > 0
      ? `Detected: ${listOf(vocabulary.languages.map(languageName))}`
      : 'Detect it';
  const controls = (
    <div className="row">
      <Input label="Starting with" type="search" {...useParameter('prefix')} />
    </div>
  );
  return (
    <div className="pair uneven">
      <Panel
        title={vocabulary ? count(vocabulary.termCount, 'word') : 'Words'}
        answer={answer}
        controls={controls}
      >
        {() => {
          const { terms } = vocabulary!;
          if (terms.totalCount === 0)
            return <Empty>No such word is counted. Very rare and very common ones are left out.</Empty>;
          return (
            <>
              <Table label="Words" head={headings}>
                {terms.nodes.map(({ term, frequency, documentFrequency, tfIdf, snr }) => (
                  <tr key={term}>
                    <th scope="row" className="word">
                      <LeaveOut word={term} /> {term}
                    </th>
                    <td className="number">{whole(frequency)}</td>
                    <td className="number">{whole(documentFrequency)}</td>
                    <td className="number">{decimal(tfIdf, 1)}</td>
                    <td className="number">{decimal(snr)}</td>
                  </tr>
                ))}
              </Table>
              <Pager size={PAGE_SIZE} list={terms} />
            </>
          );
        }}
      </Panel>
      <div className="stack">
        <Box title="For the next fit">
          <div className="form">
            <LanguageSelect usual={detected} />
            <div>
              <h3>Words left out (stop words)</h3>
              {stopWords.length > 0 ? (
                <LeftOut words={stopWords} />
              ) : (
                <p className="note">
                  Press × beside a word to leave it out in all its forms. The language’s function words are
                  out already.
                </p>
              )}
            </div>
            <div className="buttons">
              <Link className="button" to={to('fit')}>
                Go on to the fit
              </Link>
            </div>
          </div>
        </Box>
        <ZipfPlot {...source} />
      </div>
    </div>
  );
}
