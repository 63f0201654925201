// A TypeScript client that needs only `fetch`. Start `latentql serve --demo`, then pass its address.
const url = process.argv[2] ?? 'http://127.0.0.1:4000/graphql';

async function request<Data>(query: string, variables: object): Promise<Data> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify({ query, variables }) });
  const { data, errors } = (await response.json()) as { data: Data; errors?: { message: string }[] };
  if (errors) throw new Error(errors[0].message);
  return data;
}

interface Similar {
  corpus: { model: { similarTerms: { term: string; score: number }[] } };
}

const SIMILAR = `query ($model: String!, $term: String!) {
  corpus(name: "speeches") { model(name: $model) { similarTerms(term: $term, first: 5) { term score } } }
}`;

for (const model of ['lsa', 'plsa', 'lda']) {
  const { corpus } = await request<Similar>(SIMILAR, { model, term: 'school' });
  console.log(`${model}: ${corpus.model.similarTerms.map(({ term }) => term).join(', ')}`);
}

export {};
