import type { z } from 'zod';
import { Crawl, type CrawlReport } from '../../entities/crawl.js';
import { LatentError } from '../../errors.js';
import { crawlOptions } from '../../ingest/crawl/options.js';
import type { JobContext } from '../../runtime/worker.js';
import { optionGroup } from '../../options.js';
import { withProvenance } from '../../storage/document-content.js';
import { Corpora } from '../corpora/corpora.js';
import { Documents } from '../corpora/documents.js';
import type { JobKind } from '../job-kind.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';

const FAILURES_KEPT = 100;

export const crawlInput = optionGroup('CrawlInput', 'What to fetch, how much, and into which corpus.', {
  corpus: entityName.describe('The corpus to add to. It is created if need be.'),
  ...crawlOptions.shape,
});

export class Crawls extends Service {
  private readonly corpora = this.app.use(Corpora);
  private readonly documents = this.app.use(Documents);

  async submit({ corpus: name, ...settings }: z.output<typeof crawlInput>): Promise<Crawl> {
    const { corpus } = await this.corpora.ensure(name);
    return this.app.queue.submit(Crawl, { corpusId: corpus.id, settings });
  }

  /** Fetches first and writes afterwards, so that a slow site keeps no other writer of the corpus waiting. */
  async run({ corpusId, settings }: Crawl, { signal, onProgress }: JobContext): Promise<CrawlReport> {
    const { crawl } = await import('../../ingest/crawl/crawler.js');
    const allowPrivate = this.app.settings.allowPrivateAddresses;
    const { documents, failures, pages, truncated } = await crawl(settings, {
      allowPrivate,
      signal,
      onProgress,
    });

    const [corpus] = await this.corpora.byIds([corpusId]);
    if (!corpus) throw new LatentError('NOT_FOUND', 'The corpus was deleted during the crawl.');
    const { added, updated, unchanged } = await this.documents.write(corpus, async (writer) => {
      // As rows of a file, they leave alone what the user has set since an earlier crawl.
      await writer.put(withProvenance(documents, settings.urls[0]));
      signal.throwIfAborted();
    });
    return {
      pages,
      added,
      updated,
      unchanged,
      truncated,
      failed: failures.length,
      failures: failures.slice(0, FAILURES_KEPT),
    };
  }
}

export default {
  kind: 'crawl',
  run: (crawl, context, app) => app.use(Crawls).run(crawl, context),
} satisfies JobKind<Crawl>;
