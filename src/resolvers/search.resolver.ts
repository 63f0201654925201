import { Ctx, FieldResolver, Float, Query, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Model } from '../entities/model.js';
import { fitInput, type FitInput } from '../model/fit.js';
import { pacer } from '../pacer.js';
import { searchMethod, type SearchMethod } from '../search/ranker.js';
import { rerank, rerankCandidate, type RerankCandidate } from '../search/rerank.js';
import { MAX_QUERY_LENGTH } from '../search/search-index.js';
import { First, MAX_PAGE_SIZE } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { ScoredTerm, Topic } from '../schema/model-types.js';
import { Input } from '../schema/option-types.js';
import { Match, RerankResult, SearchResult, SharedTopic, Snippet } from '../schema/search-types.js';
import { Search } from '../services/search/search.js';
import { Service } from '../services/service.js';
import { documentFilter, type DocumentFilter } from '../storage/document-reader.js';

const queryText = z
  .string()
  .max(MAX_QUERY_LENGTH, `the limit is ${MAX_QUERY_LENGTH} characters`)
  .describe('What to search for: a few words, or a whole text.');
const offsetOption = z
  .int()
  .min(0)
  .max(MAX_PAGE_SIZE, `the limit is ${MAX_PAGE_SIZE}, so narrow the search with a filter`)
  .default(0)
  .describe('How many of the best documents to skip.');

/** Works out a reason in turn with those of the other matches, so that a long list does not hold up the server. */
const inTurn = <Reason>(context: Context, explain: () => Reason): Promise<Reason> =>
  context.load('reasons', explain, async (explanations) => {
    const [reasons, pace] = [[] as Reason[], pacer()];
    for (const next of explanations) {
      reasons.push(next());
      await pace();
    }
    return reasons;
  });

@Resolver(() => Model)
export class ModelSearchResolver extends Service {
  @FieldResolver(() => [SearchResult], {
    nullable: true,
    description: 'The best documents of the corpus as it is now, with those added since the fit.',
  })
  async search(
    @Root() model: Model,
    @Input('query', queryText) query: string,
    @First(10) first: number,
    @Input('offset', offsetOption) offset: number,
    @Input('method', searchMethod.default('BLEND')) method: SearchMethod,
    @Input('filter', documentFilter.optional()) filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    const { id, revision } = await context.corpusOf(model);
    const hits = await this.app.use(Search).search(model, revision, { query, first, offset, method, filter });
    const found = await context.withDocuments(
      id,
      hits.map((hit) => ({ position: hit.key, hit })),
    );
    return found.map(({ hit, document }) => new SearchResult(model, hit, document));
  }
}

@Resolver()
export class RerankResolver extends Service {
  @Query(() => [RerankResult], {
    description: "Reorders another engine's results, with a model of those results alone. Nothing is stored.",
  })
  async rerank(
    @Input('query', queryText) query: string,
    @Input('results', z.array(rerankCandidate).describe("The results, in the other engine's order."))
    results: RerankCandidate[],
    @Input('method', searchMethod.default('BLEND')) method: SearchMethod,
    @Input('algorithm', fitInput.shape.algorithm.optional().describe('The model to fit. By default, LSA.'))
    algorithm: FitInput['algorithm'] | undefined,
    @Input('pipeline', fitInput.shape.pipeline) pipeline: FitInput['pipeline'],
  ) {
    const ranked = await rerank(query, results, { method, algorithm, pipeline, registry: this.app.registry });
    return ranked.map((result) => Object.assign(new RerankResult(), result));
  }
}

@Resolver(() => Match)
export class MatchResolver {
  @FieldResolver(() => Float, { description: 'Its BM25 score.' })
  keywordScore(@Root() { hit }: Match, @Ctx() context: Context) {
    return inTurn(context, () => hit?.keywordScore ?? 0);
  }

  @FieldResolver(() => Float, {
    nullable: true,
    description:
      "The cosine between its topics and the query's. Null if the model knows no term of one of them.",
  })
  topicScore(@Root() { hit }: Match) {
    return hit?.topicScore;
  }

  @FieldResolver(() => [ScoredTerm], {
    description: "The query's words that it has, each with its part of `keywordScore`.",
  })
  terms(@Root() { hit }: Match, @Ctx() context: Context) {
    return inTurn(context, () => hit?.terms() ?? []);
  }

  @FieldResolver(() => [ScoredTerm], {
    description: 'Its other terms that the model takes to mean what the query does, by cosine.',
  })
  relatedTerms(@Root() { hit }: Match, @First(5) first: number, @Ctx() context: Context) {
    return inTurn(context, () => hit?.relatedTerms(first) ?? []);
  }

  @FieldResolver(() => Snippet, {
    nullable: true,
    description: 'The passage of its text that best shows the match.',
  })
  snippet(
    @Root() { hit, text }: Match,
    @Input('length', z.int().min(1).max(10_000).default(200).describe('At most this many characters.'))
    length: number,
    @Ctx() context: Context,
  ) {
    return inTurn(context, () => hit?.snippet(text, length));
  }
}

@Resolver(() => SearchResult)
export class SearchResultResolver {
  @FieldResolver(() => [SharedTopic], { description: 'The topics that add most to `topicScore`.' })
  topics(@Root() { model, hit }: SearchResult, @First(3) first: number): SharedTopic[] {
    const of = { model, fitted: hit.model };
    return hit.topics(first).map(({ index, weight }) => ({ topic: new Topic(of, index), score: weight }));
  }
}
