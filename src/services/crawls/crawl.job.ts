import type { Crawl } from '../../entities/crawl.js';
import type { JobKind } from '../job-kind.js';
import { Crawls } from './crawls.js';

export default {
  kind: 'crawl',
  run: (crawl, context, app) => app.use(Crawls).run(crawl, context),
} satisfies JobKind<Crawl>;
