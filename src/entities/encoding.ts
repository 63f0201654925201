import { Field, Int, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { EncoderIdentity } from '../encoders/contract.js';
import { Job } from './job.js';
import { Node } from './node.js';

/** What a job needs encoded. */
export interface EncodingNeed {
  readonly encoder: EncoderIdentity;
  readonly taggedOnly?: boolean;
}

export interface EncodingSettings extends EncodingNeed {
  /** The positions of its documents lie from `first` to `last`. */
  readonly first: number;
  readonly last: number;
  readonly documents: number;
  /** How many documents were to be encoded in all shares. */
  readonly outOf: number;
}

@ChildEntity('encoding')
@ObjectType({
  implements: [Job, Node],
  description: 'A share of the documents that must be encoded before a fit. Any worker may take it.',
})
export class Encoding extends Job<EncodingSettings, null> {
  declare corpusId: string;
  declare revision: number;

  @Field(() => String, { description: 'The name of the encoder.' })
  get encoder(): string {
    return this.settings.encoder.name;
  }

  @Field(() => Int, { description: 'How many documents it encodes.' })
  get documentCount(): number {
    return this.settings.documents;
  }
}
