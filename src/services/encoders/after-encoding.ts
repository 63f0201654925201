import type { Job } from '../../entities/job.js';
import type { Snapshot } from '../../storage/snapshot.js';
import type { JobKind } from '../job-kind.js';

/** A kind of job that first has its corpus encoded, or only its tagged documents, if `encoderOf` names an encoder for it. */
export function afterEncoding<J extends Job & Snapshot, Kind extends JobKind<J>>(
  kind: Kind & JobKind<J>,
  encoderOf: (job: J) => string | undefined,
  { taggedOnly = false } = {},
): Kind {
  const run: JobKind<J>['run'] = async (job, context, app) => {
    const encoder = encoderOf(job);
    if (encoder === undefined) return kind.run(job, context, app);
    // The threads that load a job's file must not load the services with it.
    const { Encodings } = await import('./encoding.job.js');
    return (await app.use(Encodings).prepare(job, encoder, taggedOnly)) ?? kind.run(job, context, app);
  };
  return { ...kind, run };
}
