import { Ctx, FieldResolver, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Tagger } from '../entities/tagger.js';
import { optionGroup } from '../options.js';
import { question, type Question } from '../retrieval/tagging/documents.js';
import { suggestOptions, type SuggestOptions, type TagMethod } from '../retrieval/tagging/options.js';
import { MAX_TEXTS } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { TagEvidence, TagSuggestion } from '../schema/tag-types.js';
import { Taggers } from '../services/taggers/taggers.js';

const { first, threshold, method } = suggestOptions.shape;
const questions = z
  .array(optionGroup('QuestionInput', 'A text to suggest tags for.', question.shape))
  .max(MAX_TEXTS, `the limit is ${MAX_TEXTS} texts`)
  .describe('The texts, each with its title if it has one.');

async function suggestionsFor(
  texts: readonly Question[],
  tagger: Tagger,
  options: SuggestOptions,
  context: Context,
): Promise<TagSuggestion[][]> {
  const { id: corpusId, revision } = await context.corpusOf(tagger);
  const answers = await context.app.use(Taggers).suggest(tagger, revision, texts, options);
  return answers.map((answer) => answer.map((suggestion) => ({ ...suggestion, corpusId })));
}

@Resolver(() => Tagger)
export class TaggerQueriesResolver {
  @FieldResolver(() => [TagSuggestion], {
    nullable: true,
    description: 'The best tags for a text, best first. A text with no known word gets none.',
  })
  async suggest(
    @Root() tagger: Tagger,
    @Input('title', question.shape.title) title: string | undefined,
    @Input('text', question.shape.text) text: string,
    @Input('first', first) first: number,
    @Input('threshold', threshold) threshold: number,
    @Input('method', method) method: TagMethod | undefined,
    @Ctx() context: Context,
  ) {
    return (await suggestionsFor([{ title, text }], tagger, { first, threshold, method }, context))[0];
  }

  @FieldResolver(() => [[TagSuggestion]], {
    nullable: true,
    description: 'What `suggest` gives for each of many texts, in their order.',
  })
  suggestAll(
    @Root() tagger: Tagger,
    @Input('texts', questions) texts: Question[],
    @Input('first', first) first: number,
    @Input('threshold', threshold) threshold: number,
    @Input('method', method) method: TagMethod | undefined,
    @Ctx() context: Context,
  ) {
    return suggestionsFor(texts, tagger, { first, threshold, method }, context);
  }
}

@Resolver(() => TagSuggestion)
export class TagSuggestionResolver {
  @FieldResolver(() => [TagEvidence], {
    description: 'Up to five documents that have the tag and resemble the text, nearest first.',
  })
  async evidence(
    @Root() { corpusId, evidence }: TagSuggestion,
    @Ctx() context: Context,
  ): Promise<TagEvidence[]> {
    const hits = evidence.map(({ key, similarity }) => ({ position: Number(key), similarity }));
    return (await context.withDocuments(corpusId, hits)).map((hit) => ({ ...hit, key: hit.document.key }));
  }
}
