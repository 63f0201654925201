import { GraphQLDateTime, GraphQLJSON } from 'graphql-scalars';
import { Field, ObjectType } from 'type-graphql';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { Node } from './node.js';

/** A row is one version of a document, which revisions from `addedIn` up to `removedIn` see. */
@Entity('documents')
@ObjectType({ implements: Node, description: 'A text in a corpus.' })
export class Document implements Node {
  @PrimaryColumn('uuid', { name: 'corpus_id' })
  corpusId!: string;

  /** The document's place in its corpus, which all its versions share. */
  @PrimaryColumn('integer')
  position!: number;

  @PrimaryColumn('integer', { name: 'added_in' })
  addedIn!: number;

  @Column('integer', { name: 'removed_in', nullable: true })
  removedIn!: number | null;

  @Column('text')
  @Field(() => String, { description: 'Your own id, unique in the corpus.' })
  key!: string;

  @Column('text', { nullable: true })
  @Field(() => String, { nullable: true, description: 'Models read it together with the text.' })
  title!: string | null;

  @Column('text')
  @Field(() => String, { description: 'The body.' })
  text!: string;

  @Column('text', { array: true })
  @Field(() => [String], { description: 'Its labels.' })
  tags!: string[];

  @Column('timestamptz', { nullable: true })
  @Field(() => GraphQLDateTime, { nullable: true, description: 'When it was written.' })
  date!: Date | null;

  @Column('text', { nullable: true })
  @Field(() => String, { nullable: true, description: 'Where it came from.' })
  url!: string | null;

  @Column('jsonb')
  @Field(() => GraphQLJSON, { description: 'Any other fields, as a JSON object.' })
  metadata!: Record<string, unknown>;

  get id(): string {
    return `${this.corpusId}.${this.position}`;
  }
}
