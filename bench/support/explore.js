/** Topics, similar terms, a text's mixture and the trace in one request. */
export const EXPLORE = `query ($corpus: String!, $model: String!, $term: String!, $texts: [String!]!) {
  corpus(name: $corpus) { documentCount model(name: $model) {
    topics { index label strength terms(first: 10) { term weight } }
    similarTerms(term: $term, first: 10) { term score }
    transform(texts: $texts) { vector unknownTerms topics(first: 3) { weight topic { index label } } }
    trace { stoppedBy steps { iteration logLikelihood improvement cost allowance } }
  } }
}`;
