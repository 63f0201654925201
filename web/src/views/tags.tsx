import { graphql, request } from '../api/graphql';
import { isRunning, useAction, useJob, useQuery } from '../api/hooks';
import { Bars, percent } from '../components/bars';
import { DocumentCard, DocumentFields } from '../components/document-card';
import { Form, ParameterBox } from '../components/fields';
import { JobProgress } from '../components/job-progress';
import { Empty, Failure, Panel } from '../components/panel';
import { useRoute } from '../route';

const Taggers = graphql(`
  query Taggers($corpus: String!) {
    corpus(name: $corpus) {
      taggers {
        nodes {
          id
          name
          status
          error
        }
      }
    }
  }
`);

const FitTagger = graphql(`
  mutation FitTagger($corpus: String!) {
    fitTagger(input: { corpus: $corpus }) {
      id
    }
  }
`);

const SuggestTags = graphql(
  `
    query SuggestTags($corpus: String!, $tagger: String!, $text: String!) {
      corpus(name: $corpus) {
        tagger(name: $tagger) {
          suggest(text: $text) {
            tag
            score
            terms
            evidence {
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

function Suggestions({ corpus, tagger }: { corpus: string; tagger: string }) {
  const { text = '' } = useRoute().parameters;
  const query = useQuery(SuggestTags, { corpus, tagger, text }, { skip: !text.trim(), delay: 150 });
  return (
    <Panel
      title="Tag suggestions"
      query={query}
      controls={<ParameterBox name="text" label="Type a question or a post" rows={4} />}
      hint="Tags appear as you type, with the documents that speak for them."
    >
      {(data) => {
        const suggestions = data.corpus!.tagger!.suggest!;
        if (suggestions.length === 0) return <Empty>The tagger knows none of these words.</Empty>;
        return suggestions.map(({ tag, score, terms, evidence }, rank) => (
          <div className="group" key={tag}>
            <Bars bars={[{ label: <strong>{tag}</strong>, value: score }]} format={percent} max={1} />
            <details open={rank === 0}>
              <summary>
                Evidence{' '}
                {terms.map((term) => (
                  <span className="chip" key={term}>
                    {term}
                  </span>
                ))}
              </summary>
              {evidence.map(
                ({ document }) => document && <DocumentCard key={document.key} document={document} />,
              )}
            </details>
          </div>
        ));
      }}
    </Panel>
  );
}

export function Tags({ corpus }: { corpus: string }) {
  const query = useQuery(Taggers, { corpus });
  const taggers = query.data?.corpus!.taggers.nodes ?? [];
  const tagger = taggers.findLast(({ status }) => status === 'SUCCEEDED') ?? taggers.at(-1);
  const [{ progress }, action] = [useJob(tagger), useAction()];
  if (tagger?.status === 'SUCCEEDED') return <Suggestions corpus={corpus} tagger={tagger.name} />;
  return (
    <Panel title="Tag suggestions" query={query}>
      {() =>
        isRunning(tagger) ? (
          <JobProgress id={tagger!.id} progress={progress} />
        ) : (
          <Form action={action} submit="Fit a tagger" onSubmit={() => request(FitTagger, { corpus })}>
            <p>A tagger learns from the tags that the documents of this corpus already have.</p>
            <Failure error={tagger?.error} />
          </Form>
        )
      }
    </Panel>
  );
}
