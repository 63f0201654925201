import { GraphQLDateTime, GraphQLJSON } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { Node } from './node.js';

@Entity('corpora')
@ObjectType({ implements: Node, description: 'A named set of documents.' })
export class Corpus implements Node {
  @PrimaryColumn('uuid')
  id!: string;

  /** Null in the database while a deleted corpus is being cleared away. */
  @Column('text', { nullable: true })
  @Field(() => String, { description: 'What the corpus is addressed by.' })
  name!: string;

  @Column('text', { nullable: true })
  @Field(() => String, { nullable: true, description: 'Your own note on the corpus.' })
  description!: string | null;

  @Column('jsonb', { nullable: true })
  @Field(() => GraphQLJSON, { nullable: true, description: 'What your programs keep with the corpus.' })
  metadata!: object | null;

  @Column('integer')
  @Field(() => Int, { description: 'Grows with each change to the documents.' })
  revision!: number;

  @Column('integer', { name: 'document_count' })
  @Field(() => Int, { description: 'How many documents it holds.' })
  documentCount!: number;

  /** The position that the next new document gets. Positions are never reused. */
  @Column('integer', { name: 'next_position' })
  nextPosition!: number;

  @Column('timestamptz', { name: 'created_at' })
  @Field(() => GraphQLDateTime, { description: 'When it was created.' })
  createdAt!: Date;
}
