import type { Encoding } from '../../entities/encoding.js';
import type { JobKind } from '../job-kind.js';
import { Encodings } from './encodings.js';

export default {
  kind: 'encoding',
  run: (job, context, app) => app.use(Encodings).run(job, context),
} satisfies JobKind<Encoding>;
