import { GraphQLJSON } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { Grid } from '../evaluation/grid.js';
import { Job } from './job.js';
import { Node } from './node.js';

/** Its children are its runs: evaluations, each of which is the parent of the model that it scores. */
@ChildEntity('experiment')
@ObjectType({
  implements: [Job, Node],
  description: 'A grid of fits on one revision of a corpus, and their scores.',
})
export class Experiment extends Job<Grid, null> {
  declare corpusId: string;

  @Field(() => String, {
    description: 'What the experiment is addressed by. A later one takes it over on success.',
  })
  override name!: string;

  @Field(() => GraphQLJSON, { description: 'The grid, and how its runs are scored.' })
  override settings!: Grid;

  @Field(() => Int, { description: 'The revision of the corpus that all its runs read.' })
  override revision!: number;
}
