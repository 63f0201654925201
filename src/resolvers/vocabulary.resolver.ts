import { Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { Model } from '../entities/model.js';
import { Paged } from '../schema/arguments.js';
import { connectionOf, toConnection } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { AnalyzedText, Vocabulary, VocabularyTerm } from '../schema/vocabulary-types.js';
import { Service } from '../services/service.js';
import { pageOfTerms, termOrder, type TermOrder, type TermTable } from '../services/vocabulary/term-table.js';
import { Vocabularies } from '../services/vocabulary/vocabularies.js';
import type { PageRequest } from '../storage/paging.js';
import { pipelineInput, type PipelineInput } from '../text/pipeline.js';

const MAX_CHARACTERS = 500_000;

const TermConnection = connectionOf(VocabularyTerm);
const Pipeline = () => Input('pipeline', pipelineInput.optional());
const Text = () =>
  Input(
    'text',
    z.string().max(MAX_CHARACTERS, `the limit is ${MAX_CHARACTERS} characters`).describe('The text.'),
  );

@Resolver()
export class AnalyzeResolver extends Service {
  private readonly service = this.app.use(Vocabularies);

  @Query(() => AnalyzedText, {
    description:
      'What a pipeline does to a text. Options that learn from a corpus take each line as a document.',
  })
  analyze(@Text() text: string, @Ctx() { signal }: Context, @Pipeline() pipeline?: PipelineInput) {
    return this.service.analyze(text, pipeline, undefined, signal);
  }
}

@Resolver(() => Corpus)
export class CorpusVocabularyResolver extends Service {
  private readonly service = this.app.use(Vocabularies);

  @FieldResolver(() => AnalyzedText, {
    description:
      'What a pipeline does to a text, with the languages, words and phrases that it learns from this corpus.',
  })
  analyze(
    @Root() corpus: Corpus,
    @Text() text: string,
    @Ctx() { signal }: Context,
    @Pipeline() pipeline?: PipelineInput,
  ) {
    return this.service.analyze(text, pipeline, corpus, signal);
  }

  @FieldResolver(() => Vocabulary, { description: 'The terms that a fit with this pipeline would keep.' })
  vocabulary(@Root() corpus: Corpus, @Ctx() { signal }: Context, @Pipeline() pipeline?: PipelineInput) {
    return this.service.ofCorpus(corpus, pipeline, signal);
  }
}

@Resolver(() => Model)
export class ModelVocabularyResolver extends Service {
  private readonly service = this.app.use(Vocabularies);

  @FieldResolver(() => Vocabulary, {
    nullable: true,
    description: 'Its terms, as they were counted for the fit. Null unless it has succeeded.',
  })
  vocabulary(@Root() model: Model, @Ctx() { signal }: Context) {
    return this.service.ofModel(model, signal);
  }
}

@Resolver(() => Vocabulary)
export class VocabularyResolver extends Service {
  @FieldResolver(() => TermConnection, { description: 'Its terms, by default the most frequent first.' })
  async terms(
    @Root() table: TermTable,
    @Paged(50) page: PageRequest,
    @Input('orderBy', termOrder.optional()) order?: TermOrder,
    @Input('prefix', z.string().optional().describe('Only terms that start with this, in any case or width.'))
    prefix?: string,
  ) {
    return toConnection(await pageOfTerms(table, { ...page, order, prefix }), page);
  }
}
