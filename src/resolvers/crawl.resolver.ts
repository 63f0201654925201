import { Ctx, FieldResolver, Int, Resolver, Root } from 'type-graphql';
import type { z } from 'zod';
import { Corpus } from '../entities/corpus.js';
import { Crawl, type CrawlFailure, type CrawlReport } from '../entities/crawl.js';
import { JobMutation, Paged } from '../schema/arguments.js';
import { connectionOf, paginate } from '../schema/connection.js';
import type { Context } from '../schema/context.js';
import { Input } from '../schema/option-types.js';
import { resultType } from '../schema/result-type.js';
import { crawlInput, Crawls } from '../services/crawls/crawl.job.js';
import { Jobs } from '../services/jobs.js';
import { Service } from '../services/service.js';
import type { PageRequest } from '../storage/paging.js';

const Failure = resultType<CrawlFailure>('CrawlFailure', 'An address that a crawl could not use.', {
  url: [String, 'The address.'],
  code: [String, 'A stable code for the cause.'],
  message: [String, 'The cause, and what to do.'],
});
const Report = resultType<CrawlReport>('CrawlReport', 'What a crawl fetched and stored.', {
  pages: [Int, 'How many addresses it tried.'],
  added: [Int, 'Documents that are new to the corpus.'],
  updated: [Int, 'Documents that replaced an earlier version.'],
  unchanged: [Int, 'Documents that the corpus already held.'],
  truncated: [Boolean, 'Whether a limit ended the crawl with addresses left to fetch.'],
  failed: [Int, 'How many addresses failed.'],
  failures: [[Failure], 'The first 100 addresses that failed.'],
});
const CrawlConnection = connectionOf(Crawl);

@Resolver(() => Corpus)
export class CorpusCrawlsResolver extends Service {
  private readonly jobs = this.app.use(Jobs);

  @FieldResolver(() => CrawlConnection, { description: 'Its crawls, oldest first.' })
  crawls(@Root() { id }: Corpus, @Paged(50) page: PageRequest, @Ctx() context: Context) {
    return paginate(context, this.jobs.listing(Crawl, { corpusId: id }), page);
  }
}

@Resolver(() => Crawl)
export class CrawlResolver extends Service {
  private readonly crawls = this.app.use(Crawls);

  @FieldResolver(() => Corpus, { description: 'The corpus that it adds to.' })
  corpus(@Root() crawl: Crawl, @Ctx() context: Context) {
    return context.corpusOf(crawl);
  }

  @FieldResolver(() => Report, { nullable: true, description: 'Its outcome. Null unless it has succeeded.' })
  report(@Root() { result }: Crawl) {
    return result;
  }

  @JobMutation(Crawl, 'Fetches feeds or sites into a corpus, as a job.')
  crawl(@Input('input', crawlInput) input: z.output<typeof crawlInput>) {
    return this.crawls.submit(input);
  }
}
