import { GraphQLJSON } from 'graphql-scalars';
import { Field, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { CrawlOptions } from '../ingest/crawl/options.js';
import { Job } from './job.js';
import { Node } from './node.js';

export type CrawlFailure = Record<'url' | 'code' | 'message', string>;
export interface CrawlReport extends Record<'pages' | 'added' | 'updated' | 'unchanged' | 'failed', number> {
  readonly truncated: boolean;
  readonly failures: CrawlFailure[];
}

@ChildEntity('crawl')
@ObjectType({ implements: [Job, Node], description: 'One fetch of feeds or sites into a corpus.' })
export class Crawl extends Job<CrawlOptions, CrawlReport> {
  declare corpusId: string;

  @Field(() => GraphQLJSON, { description: 'Its options, with all defaults settled.' })
  override settings!: CrawlOptions;

  @Field(() => [String], { description: 'The addresses that it starts from.' })
  get urls(): string[] {
    return this.settings.urls;
  }
}
