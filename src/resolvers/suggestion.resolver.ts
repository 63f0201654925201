import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Document } from '../entities/document.js';
import { Tagger } from '../entities/tagger.js';
import { optionGroup } from '../options.js';
import { MAX_TEXTS } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { Input, Inputs } from '../schema/option-types.js';
import { TagEvidence, TagSuggestion } from '../schema/tag-types.js';
import { Documents } from '../services/corpora/documents.js';
import { Service } from '../services/service.js';
import { Taggers } from '../services/taggers/taggers.js';
import { question, type Question } from '../tagging/documents.js';
import { suggestOptions, type SuggestOptions } from '../tagging/options.js';

const questions = z
  .array(optionGroup('QuestionInput', 'A text to suggest tags for.', question.shape))
  .max(MAX_TEXTS, `the limit is ${MAX_TEXTS} texts`)
  .describe('The texts, each with its title if it has one.');

@Resolver(() => Tagger)
export class TaggerQueriesResolver extends Service {
  private readonly taggers = this.app.use(Taggers);

  @FieldResolver(() => [TagSuggestion], {
    nullable: true,
    description:
      'The best tags for a text, best first. Without an encoder, a text with no known word gets none.',
  })
  async suggest(
    @Root() tagger: Tagger,
    @Input('title', question.shape.title) title: string | undefined,
    @Input('text', question.shape.text) text: string,
    @Inputs(suggestOptions.shape) options: SuggestOptions,
    @Ctx() context: Context,
  ) {
    return (await this.suggestionsFor([{ title, text }], tagger, options, context))[0];
  }

  @FieldResolver(() => [[TagSuggestion]], {
    nullable: true,
    description: 'What `suggest` gives for each of many texts, in their order.',
  })
  suggestAll(
    @Root() tagger: Tagger,
    @Input('texts', questions) texts: Question[],
    @Inputs(suggestOptions.shape) options: SuggestOptions,
    @Ctx() context: Context,
  ) {
    return this.suggestionsFor(texts, tagger, options, context);
  }

  private async suggestionsFor(
    texts: readonly Question[],
    tagger: Tagger,
    options: SuggestOptions,
    context: Context,
  ): Promise<TagSuggestion[][]> {
    const { id: corpusId, revision } = await context.corpusOf(tagger);
    const fitted = await this.taggers.load(tagger, revision);
    return (await fitted.suggestAll(texts, options, context.signal)).map((answer) =>
      answer.map((suggestion) => ({
        ...suggestion,
        evidence: suggestion.evidence.map((found) => ({ ...found, corpusId })),
      })),
    );
  }
}

@Resolver(() => TagEvidence)
export class TagEvidenceResolver extends Service {
  private readonly documents = this.app.use(Documents);

  @FieldResolver(() => Document, { nullable: true, description: 'The document as it is now.' })
  document(@Root() { corpusId, key }: TagEvidence, @Ctx() context: Context) {
    return context.load('evidence', { corpusId, key }, (keys) => this.documents.byKeys(keys));
  }
}
