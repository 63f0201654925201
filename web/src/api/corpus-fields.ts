import { useCorpus } from '../shell/study';
import { graphql, type ResultOf } from './graphql';
import { useAnswer } from './hooks';

const CorpusFields = graphql(`
  query CorpusFields($corpus: String!) {
    corpus(name: $corpus) {
      id
      tags(first: 200) {
        nodes {
          tag
        }
      }
      fields {
        nodes {
          name
          type
          values(first: 100) {
            totalCount
            nodes {
              value
            }
          }
        }
      }
      newest: documents(first: 1, orderBy: { field: DATE, descending: true }) {
        nodes {
          id
          date
        }
      }
    }
  }
`);

export type MetadataField = NonNullable<ResultOf<typeof CorpusFields>['corpus']>['fields']['nodes'][number];

/** What the documents of the corpus can be filtered and grouped by. */
export function useCorpusFields() {
  const answer = useAnswer(CorpusFields, { corpus: useCorpus().name });
  const corpus = answer.data?.corpus;
  return {
    answer,
    tags: corpus?.tags.nodes.map(({ tag }) => tag) ?? [],
    fields: corpus?.fields.nodes.filter(({ type }) => type !== 'JSON') ?? [],
    isDated: Boolean(corpus?.newest.nodes[0]?.date),
  };
}
