import { GraphQLJSON } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { CrawlOptions } from '../ingest/crawl/options.js';
import { Job } from './job.js';
import { Node } from './node.js';

@ObjectType({ description: 'An address that a crawl could not use.' })
export class CrawlFailure {
  @Field(() => String, { description: 'The address.' })
  url!: string;

  @Field(() => String, { description: 'A stable code for the cause.' })
  code!: string;

  @Field(() => String, { description: 'The cause, and what to do.' })
  message!: string;
}

@ObjectType({ description: 'What a crawl fetched and stored.' })
export class CrawlReport {
  @Field(() => Int, { description: 'How many addresses it tried.' })
  pages!: number;

  @Field(() => Int, { description: 'Documents that are new to the corpus.' })
  added!: number;

  @Field(() => Int, { description: 'Documents that replaced an earlier version.' })
  updated!: number;

  @Field(() => Int, { description: 'Documents that the corpus already held.' })
  unchanged!: number;

  @Field(() => Boolean, { description: 'Whether a limit ended the crawl with addresses left to fetch.' })
  truncated!: boolean;

  @Field(() => Int, { description: 'How many addresses failed.' })
  failed!: number;

  @Field(() => [CrawlFailure], { description: 'The first 100 addresses that failed.' })
  failures!: CrawlFailure[];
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

  @Field(() => CrawlReport, { nullable: true, description: 'Its outcome. Null unless it has succeeded.' })
  get report(): CrawlReport | null {
    return this.result;
  }
}
