import { Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql';
import { z } from 'zod';
import { Document } from '../entities/document.js';
import type { AnnotationPart } from '../linguistics/reader.js';
import { choice } from '../options.js';
import { Annotation, Keyword } from '../schema/annotation-types.js';
import { First } from '../schema/arguments.js';
import type { Context } from '../schema/context.js';
import { Input, Inputs } from '../schema/option-types.js';
import {
  Annotations,
  readerChoice,
  textToAnnotate,
  type Findings,
  type ReaderChoice,
  type Wish,
} from '../services/language/annotations.js';
import { Service } from '../services/service.js';

const documentPart = choice(
  'DocumentPart',
  'The field of a document that is annotated, and that offsets point into.',
  {
    TEXT: 'Its text.',
    TITLE: 'Its title.',
  },
).default('TEXT');

/**
 * An annotation whose fields are found only if the query reads them. The fields of all the texts that a request reads
 * alike are gathered first, so that each text is read once.
 */
function lazyAnnotation(annotations: Annotations, context: Context, text: string, reader: ReaderChoice) {
  const loader = `annotate ${JSON.stringify(reader)}`;
  const find = (part?: AnnotationPart) =>
    context.load<Wish, Findings>(loader, { text, part }, (wishes) =>
      annotations.find(wishes, reader, context.signal),
    );
  const list = (part: AnnotationPart) => async () => (await find(part)).lists.get(part) ?? [];
  const overall = (field: keyof Findings['overall']) => async () => (await find()).overall[field];
  return lazily({
    tokens: list('tokens'),
    entities: list('entities'),
    facts: list('facts'),
    senses: list('senses'),
    keywords: list('keywords'),
    sentiment: () =>
      lazily({
        score: overall('score'),
        polarity: overall('polarity'),
        level: overall('level'),
        labels: overall('labels'),
        words: list('words'),
        sentences: list('sentences'),
      }),
  });
}

/** An object that calls one of `getters` whenever its field is read. */
function lazily(getters: Record<string, () => unknown>): object {
  const fields = {};
  for (const [name, get] of Object.entries(getters)) Object.defineProperty(fields, name, { get });
  return fields;
}

@Resolver(() => Annotation)
export class AnnotationResolver extends Service {
  private readonly annotations = this.app.use(Annotations);

  @Query(() => Annotation, {
    description: 'Parts of speech, entities, facts, keywords, senses and sentiment of a text.',
  })
  annotate(
    @Input('text', textToAnnotate) text: string,
    @Inputs(readerChoice) reader: ReaderChoice,
    @Ctx() context: Context,
  ) {
    return lazyAnnotation(this.annotations, context, text, reader);
  }

  @FieldResolver(() => [Keyword], {
    description: 'Its keywords and keyphrases, best first. There are at most 1,000.',
  })
  async keywords(@Root() { keywords }: { keywords: Promise<unknown[]> }, @First(10) first: number) {
    return (await keywords).slice(0, first);
  }
}

@Resolver(() => Document)
export class DocumentAnnotationResolver extends Service {
  private readonly annotations = this.app.use(Annotations);

  @FieldResolver(() => Annotation, { description: 'What `annotate` gives for it.' })
  annotation(
    @Root() { title, text }: Document,
    @Input('part', documentPart) part: z.output<typeof documentPart>,
    @Inputs(readerChoice) reader: ReaderChoice,
    @Ctx() context: Context,
  ) {
    return lazyAnnotation(this.annotations, context, part === 'TEXT' ? text : (title ?? ''), reader);
  }
}
