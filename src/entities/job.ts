import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Float, ID, InterfaceType, registerEnumType } from 'type-graphql';
import { Column, Entity, PrimaryColumn, TableInheritance } from 'typeorm';
import type { ErrorCode } from '../errors.js';
import { Node } from './node.js';

export enum JobStatus {
  QUEUED = 'QUEUED',
  RUNNING = 'RUNNING',
  SUCCEEDED = 'SUCCEEDED',
  FAILED = 'FAILED',
  CANCELLED = 'CANCELLED',
}

registerEnumType(JobStatus, {
  name: 'JobStatus',
  description: 'Where a job is in its life cycle.',
  valuesConfig: {
    QUEUED: { description: 'Waiting for a worker.' },
    RUNNING: { description: 'Being worked on.' },
    SUCCEEDED: { description: 'Done, and stored.' },
    FAILED: { description: 'Ended with an `error`.' },
    CANCELLED: { description: 'Ended by `cancel`.' },
  },
});

export const isFinished = ({ status }: Job): boolean =>
  status !== JobStatus.QUEUED && status !== JobStatus.RUNNING;

/**
 * Whatever takes time. All kinds share this table, and so one life cycle and one artifact store: a kind is a
 * `@ChildEntity` that says what its settings and its result are.
 */
@Entity('jobs')
@TableInheritance({ column: { name: 'kind', type: 'text' } })
@InterfaceType({ implements: Node, description: 'Work that takes time, and its outcome.' })
export class Job<Settings = unknown, Result = unknown> implements Node {
  @PrimaryColumn('uuid')
  @Field(() => ID, { description: 'Unique among all entities.' })
  id!: string;

  @Column('uuid', { name: 'corpus_id', nullable: true })
  corpusId!: string | null;

  /** The revision of the corpus that the job reads. */
  @Column('integer', { nullable: true })
  revision!: number | null;

  /** The job that this one belongs to, and is cancelled and deleted with. */
  @Column('uuid', { name: 'parent_id', nullable: true })
  parentId!: string | null;

  /** A name stands for the latest job of its kind and corpus that bears it and has succeeded. */
  @Column('text', { nullable: true })
  name!: string | null;

  @Column('json')
  settings!: Settings;

  /** A small summary of the outcome. Anything large is an artifact. */
  @Column('json', { nullable: true })
  result!: Result | null;

  /** What users have written on the outcome, such as topic labels. */
  @Column('jsonb')
  labels!: Record<string, string>;

  /** Counts the runs. Only the latest may write, and artifacts are read from it. */
  @Column('integer')
  attempt!: number;

  @Column('text')
  @Field(() => JobStatus, { description: 'Where it is in its life cycle.' })
  status!: JobStatus;

  @Column('double precision')
  @Field(() => Float, { description: 'From 0 to 1. It is an estimate while the end is open.' })
  progress!: number;

  @Column('text', { nullable: true })
  @Field(() => String, { nullable: true, description: 'Why it failed, and what to do.' })
  error!: string | null;

  @Column('text', { name: 'error_code', nullable: true })
  @Field(() => String, { nullable: true, description: 'A stable code for the error.' })
  errorCode!: ErrorCode | null;

  @Column('timestamptz', { name: 'created_at' })
  @Field(() => GraphQLDateTime, { description: 'When it was asked for.' })
  createdAt!: Date;

  @Column('timestamptz', { name: 'started_at', nullable: true })
  @Field(() => GraphQLDateTime, { nullable: true, description: 'When a worker first took it.' })
  startedAt!: Date | null;

  @Column('timestamptz', { name: 'finished_at', nullable: true })
  @Field(() => GraphQLDateTime, { nullable: true, description: 'When it ended.' })
  finishedAt!: Date | null;
}

export type JobClass<J extends Job = Job> = new () => J;
