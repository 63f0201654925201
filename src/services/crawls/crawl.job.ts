import { Crawl } from '../../entities/crawl.js';
import { defineJob } from '../service.js';
import { Crawls } from './crawls.js';

export default defineJob({
  entity: Crawl,
  run: (crawl, context, app) => app.use(Crawls).run(crawl, context),
});
