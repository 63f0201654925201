import { Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Document } from '../entities/document.js';
import type { Annotation as Annotated } from '../linguistics/reader.js';
import { choice } from '../options.js';
import { Annotation, Keyword } from '../schema/annotation-types.js';
import { First } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import {
  annotatorNames,
  Annotators,
  extraRules,
  textToAnnotate,
  type ReaderChoice,
} from '../services/language/annotators.js';
import { Service } from '../services/service.js';

const documentPart = choice(
  'DocumentPart',
  'The field of a document that is annotated, and that offsets point into.',
  {
    TEXT: 'Its text.',
    TITLE: 'Its title.',
  },
).default('TEXT');

/** The texts of a request that are read alike share one reader. */
const annotate = (context: Context, text: string, reader: ReaderChoice) =>
  context.load(`annotate ${JSON.stringify(reader)}`, text, (texts) =>
    context.app.use(Annotators).annotate(texts, reader),
  );

@Resolver(() => Annotation)
export class AnnotationResolver extends Service {
  @Query(() => Annotation, {
    description: 'Parts of speech, entities, facts, keywords, senses and sentiment of a text.',
  })
  annotate(
    @Input('text', textToAnnotate) text: string,
    @Input('annotators', annotatorNames) annotators: string[],
    @Input('rules', extraRules) rules: ReaderChoice['rules'],
    @Ctx() context: Context,
  ) {
    return annotate(context, text, { annotators, rules });
  }

  @FieldResolver(() => [Keyword], {
    description: 'Its keywords and keyphrases, best first. There are at most 1,000.',
  })
  keywords(@Root() { keywords }: Annotated, @First(10) first: number) {
    return keywords.slice(0, first);
  }
}

@Resolver(() => Document)
export class DocumentAnnotationResolver extends Service {
  @FieldResolver(() => Annotation, { description: 'What `annotate` gives for it.' })
  annotation(
    @Root() { title, text }: Document,
    @Input('part', documentPart) part: z.output<typeof documentPart>,
    @Input('annotators', annotatorNames) annotators: string[],
    @Input('rules', extraRules) rules: ReaderChoice['rules'],
    @Ctx() context: Context,
  ) {
    return annotate(context, part === 'TEXT' ? text : (title ?? ''), { annotators, rules });
  }
}
