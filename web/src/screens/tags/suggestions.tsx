import { useAddress } from '../../address';
import { graphql } from '../../api/graphql';
import { useAnswer } from '../../api/hooks';
import { Bars } from '../../components/bars';
import { DocumentCard, DocumentFields } from '../../components/document-card';
import { TextArea, useParameter } from '../../components/fields';
import { Empty } from '../../components/notices';
import { Panel } from '../../components/panel';
import { percent } from '../../words/format';

const SuggestTags = graphql(
  `
    query SuggestTags($corpus: String!, $tagger: String!, $text: String!) {
      corpus(name: $corpus) {
        id
        tagger(name: $tagger) {
          id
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

export function Suggestions(names: { corpus: string; tagger: string }) {
  const text = useAddress().get('text') ?? '';
  const answer = useAnswer(SuggestTags, { ...names, text }, { skip: !text.trim() });
  return (
    <Panel
      title="Suggested tags"
      answer={answer}
      controls={<TextArea label="Type or paste any text" rows={4} {...useParameter('text')} />}
      hint="Tags appear as you type, with the documents that speak for them."
    >
      {(data) => {
        const suggestions = data.corpus!.tagger!.suggest!;
        if (suggestions.length === 0) return <Empty>The tagger knows none of these words.</Empty>;
        return (
          <>
            <Bars
              bars={suggestions.map(({ tag, score }) => ({ label: tag, value: score }))}
              format={percent}
              max={1}
            />
            {suggestions.map(({ tag, terms, evidence }) => (
              <details key={tag}>
                <summary>
                  Why {tag}
                  {terms.length > 0 && `: ${terms.join(', ')}`}
                </summary>
                {evidence.map(
                  ({ document }) => document && <DocumentCard key={document.id} document={document} />,
                )}
              </details>
            ))}
          </>
        );
      }}
    </Panel>
  );
}
