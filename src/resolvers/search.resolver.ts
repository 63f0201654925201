import { Ctx, FieldResolver, Float, Query, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Evaluation } from '../entities/evaluation.js';
import { Model } from '../entities/model.js';
import { fitInput, type FitInput } from '../model/settings.js';
import { parseOptions } from '../options.js';
import { Filter, First, JobMutation, MAX_PAGE_SIZE, Paged } from '../schema/arguments.js';
import { toConnection } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { ScoredTerm, Topic } from '../schema/model-types.js';
import { Input } from '../schema/option-types.js';
import {
  Match,
  RerankResult,
  SearchPage,
  SearchResult,
  SharedTopic,
  Snippet,
} from '../schema/search-types.js';
import { MAX_QUERY_LENGTH } from '../search/query.js';
import { searchMethod, type SearchMethod } from '../search/ranker.js';
import { rerankCandidate, type RerankCandidate } from '../search/rerank.js';
import { Evaluations } from '../services/evaluations/evaluations.js';
import { Search, type SearchRequest } from '../services/search/search.js';
import searchEvaluation, { evaluateSearchInput } from '../services/search/search.job.js';
import { Service } from '../services/service.js';
import type { DocumentFilter } from '../storage/document-filter.js';
import { decodeCursor, encodeCursor, type PageRequest } from '../storage/paging.js';

const queryText = z
  .string()
  .max(MAX_QUERY_LENGTH, `the limit is ${MAX_QUERY_LENGTH} characters`)
  .describe(
    'What to search for: a few words, or a whole text. Results must have any phrase in quotation marks.',
  );
const offsetOption = z
  .int()
  .min(0)
  .max(MAX_PAGE_SIZE, `the limit is ${MAX_PAGE_SIZE}, so narrow the search with a filter`)
  .default(0)
  .describe('How many of the best documents to skip.');

const Method = () => Input('method', searchMethod.default('BLEND'));

@Resolver(() => Model)
export class SearchResolver extends Service {
  private readonly evaluations = this.app.use(Evaluations);
  private readonly searches = this.app.use(Search);

  @FieldResolver(() => [SearchResult], {
    nullable: true,
    description: 'The best documents of the corpus as it is now, with those added since the fit.',
  })
  async search(
    @Root() model: Model,
    @Input('query', queryText) query: string,
    @First(10) first: number,
    @Input('offset', offsetOption) offset: number,
    @Method() method: SearchMethod,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    const { results } = await this.find(model, { query, first, offset, method, filter }, context);
    return results.map(({ node }) => node);
  }

  @FieldResolver(() => SearchPage, {
    nullable: true,
    description:
      '`search` in pages, with how many documents match and which parts of the query were ignored.',
  })
  async searchPage(
    @Root() model: Model,
    @Input('query', queryText) query: string,
    @Paged(10) { first, after }: PageRequest,
    @Method() method: SearchMethod,
    @Filter() filter: DocumentFilter | undefined,
    @Ctx() context: Context,
  ) {
    const offset = parseOptions(
      offsetOption,
      after === undefined ? 0 : decodeCursor(after, 'search').key,
      'the offset of after',
    );
    const { results, summary } = await this.find(model, { query, first, offset, method, filter }, context);
    const { rankedCount, ...rest } = await summary();
    const page = { edges: results, hasNextPage: offset + first < rankedCount, totalCount: rankedCount };
    return { ...toConnection(page, { after }), ...rest };
  }

  @JobMutation(
    Evaluation,
    "Scores a model's search against your judgments, beside BM25, as a job. Its kind is SEARCH.",
  )
  evaluateSearch(@Input('input', evaluateSearchInput) input: z.output<typeof evaluateSearchInput>) {
    return this.evaluations.ofModel(searchEvaluation, input);
  }

  @Query(() => [RerankResult], {
    description: "Reorders another engine's results, with a model of those results alone. Nothing is stored.",
  })
  rerank(
    @Input('query', queryText) query: string,
    @Input('results', z.array(rerankCandidate).describe("The results, in the other engine's order."))
    results: RerankCandidate[],
    @Method() method: SearchMethod,
    @Input('algorithm', fitInput.shape.algorithm.optional().describe('The model to fit. By default, LSA.'))
    algorithm: FitInput['algorithm'] | undefined,
    @Input('pipeline', fitInput.shape.pipeline) pipeline: FitInput['pipeline'],
    @Ctx() { signal }: Context,
  ) {
    return this.searches.rerank(query, results, { method, algorithm, pipeline, signal });
  }

  private async find(model: Model, request: SearchRequest, context: Context) {
    const { id, revision } = await context.corpusOf(model);
    const { hits, summary } = await this.searches.search(model, revision, {
      ...request,
      signal: context.signal,
    });
    const places = hits.map((hit, i) => ({
      position: hit.key,
      hit,
      cursor: encodeCursor('search', request.offset + i + 1),
    }));
    const found = await context.withDocuments(id, places);
    const results = found.map(({ hit, document, cursor }) => ({
      node: { model, hit, document, score: hit.score, text: document.text } satisfies SearchResult,
      cursor,
    }));
    return { results, summary };
  }
}

@Resolver(() => Match)
export class MatchResolver {
  @FieldResolver(() => Float, { description: 'Its BM25 score.' })
  keywordScore(@Root() { hit }: Match) {
    return hit?.keywordScore ?? 0;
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
  terms(@Root() { hit }: Match) {
    return hit?.terms() ?? [];
  }

  @FieldResolver(() => [ScoredTerm], {
    description: 'Its other terms that the model takes to mean what the query does, by cosine.',
  })
  relatedTerms(@Root() { hit }: Match, @First(5) first: number) {
    return hit?.relatedTerms(first) ?? [];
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
    return hit?.pacedSnippet(text, length, context.signal);
  }
}

@Resolver(() => SearchResult)
export class SearchResultResolver {
  @FieldResolver(() => [SharedTopic], { description: 'The topics that add most to `topicScore`.' })
  topics(@Root() { model, hit }: SearchResult, @First(3) first: number) {
    const of = { model, fitted: hit.model };
    return hit.topics(first).map(({ index, weight }) => ({ topic: new Topic(of, index), score: weight }));
  }
}
