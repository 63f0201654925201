import { GraphQLJSON } from 'graphql-scalars';
import { Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql';
import type { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { Crawl } from '../entities/crawl.js';
import { After, First } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { crawlInput, Crawls } from '../services/crawls/crawls.js';
import { Jobs, waitOption } from '../services/jobs.js';
import { Service } from '../services/service.js';

const CrawlConnection = connectionOf(Crawl);

@Resolver(() => Corpus)
export class CorpusCrawlsResolver extends Service {
  private readonly jobs = this.app.use(Jobs);

  @FieldResolver(() => CrawlConnection, { description: 'Its crawls, oldest first.' })
  crawls(
    @Root() { id }: Corpus,
    @First(50) first: number,
    @After() after: string | undefined,
    @Ctx() context: Context,
  ) {
    return paginate(context, this.jobs.listing(Crawl, { corpusId: id }), { first, after });
  }
}

@Resolver(() => Crawl)
export class CrawlResolver extends Service {
  private readonly jobs = this.app.use(Jobs);
  private readonly crawls = this.app.use(Crawls);

  @FieldResolver(() => Corpus, { description: 'The corpus that it adds to.' })
  corpus(@Root() crawl: Crawl, @Ctx() context: Context) {
    return context.corpusOf(crawl);
  }

  @FieldResolver(() => GraphQLJSON, {
    name: 'settings',
    description: 'Its options, with all defaults settled.',
  })
  crawlSettings(@Root() crawl: Crawl) {
    return crawl.settings;
  }

  @Mutation(() => Crawl, { description: 'Fetches feeds or sites into a corpus, as a job.' })
  async crawl(
    @Input('input', crawlInput) input: z.output<typeof crawlInput>,
    @Input('wait', waitOption) wait: boolean,
  ) {
    return this.jobs.settle(await this.crawls.submit(input), wait);
  }
}
