import { Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { z } from 'zod';
import { Annotator } from '../entities/annotator.js';
import { Evaluation } from '../entities/evaluation.js';
import { Likelihood, NextWord } from '../schema/annotation-types.js';
import { First, JobMutation, NameOf, Paged } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { Jobs } from '../services/jobs.js';
import { textToAnnotate } from '../services/language/annotations.js';
import { evaluateAnnotatorInput } from '../services/language/annotator-evaluation.job.js';
import { Annotators, trainAnnotatorInput } from '../services/language/annotators.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';
import { evaluationsField } from './evaluations-field.js';

const AnnotatorConnection = connectionOf(Annotator);

export const AnnotatorEvaluationsResolver = evaluationsField(Annotator, (subject) => ({ subject }));

@Resolver(() => Annotator)
export class AnnotatorResolver extends Service {
  private readonly service = this.app.use(Annotators);
  private readonly jobs = this.app.use(Jobs);

  @Query(() => Annotator, {
    nullable: true,
    description: 'The latest annotator that has succeeded under a name, or else the latest.',
  })
  annotator(@NameOf('annotator', 'name') name: string) {
    return this.jobs.named(Annotator, { corpusId: null, name });
  }

  @Query(() => AnnotatorConnection, { description: 'All annotators, oldest first.' })
  annotators(@Paged(50) page: PageRequest, @Ctx() context: Context) {
    return paginate(context, this.jobs.listing(Annotator, {}), page);
  }

  @FieldResolver(() => Likelihood, {
    nullable: true,
    description:
      'How probable a text is: under a `languageModel`, or by the forward algorithm under an `hmm`.',
  })
  async likelihood(
    @Root() annotator: Annotator,
    @Input('text', textToAnnotate) text: string,
    @Ctx() { signal }: Context,
  ) {
    return (await this.service.load(annotator)).likelihood(text, { signal });
  }

  @FieldResolver(() => [NextWord], {
    nullable: true,
    description: 'What a `languageModel` expects after a text, likeliest first.',
  })
  async nextWords(
    @Root() annotator: Annotator,
    @Input('text', textToAnnotate) text: string,
    @First(10) first: number,
  ) {
    return (await this.service.load(annotator)).nextWords(text, first);
  }

  @JobMutation(Annotator, 'Trains an annotator, as a job. Malformed data fails it with the line.')
  trainAnnotator(@Input('input', trainAnnotatorInput) input: z.output<typeof trainAnnotatorInput>) {
    return this.service.train(input);
  }

  @JobMutation(Evaluation, 'Scores an annotator or the built-in rules on labelled data, as a job.')
  evaluateAnnotator(@Input('input', evaluateAnnotatorInput) input: z.output<typeof evaluateAnnotatorInput>) {
    return this.service.evaluate(input);
  }

  @Mutation(() => ID, {
    description: 'Deletes an annotator, and the earlier ones that bore its name. Returns its id.',
  })
  deleteAnnotator(@NameOf('annotator', 'name') name: string) {
    return this.jobs.deleteNamed(Annotator, { corpusId: null, name });
  }
}
