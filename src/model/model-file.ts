import { z } from 'zod';
import { decodeArtifact } from '../artifact.js';
import { LatentError, messageOf } from '../errors.js';
import { parseOptions } from '../options.js';
import { checkedFactors } from '../plugins/host.js';
import type { PluginRegistry } from '../plugins/registry.js';
import { stoppingInput, stoppingRule, stopReason } from '../plugins/stopping.js';
import { traceStep } from '../plugins/trace.js';
import { storedAnalysis } from '../text/analysis.js';
import { selectionOptions } from '../text/selection.js';
import { weightingScheme } from '../text/weighting.js';
import { remark } from './report.js';
import { fitInput } from './settings.js';
import { UNENCODED } from './encoding.js';
import { TopicModel } from './topic-model.js';

const count = z.int32().min(0);
const words = z.array(z.string());
const integers = z.custom<Int32Array>(ArrayBuffer.isView);

const vocabulary = z
  .object({
    terms: words,
    words,
    frequencies: z.custom<Float64Array>(ArrayBuffer.isView),
    documentFrequencies: integers,
    weights: z.custom<Float64Array>(ArrayBuffer.isView),
  })
  .refine(
    (lists) => Object.values(lists).every(({ length }) => length === lists.terms.length),
    'expected lists of one length',
  );

const company = z
  .object({
    rows: count,
    columns: count,
    offsets: integers,
    indices: integers,
    values: z.custom<Float32Array>(ArrayBuffer.isView),
  })
  .refine(
    ({ rows, columns, offsets, indices }) =>
      offsets.length === rows + 1 &&
      columns === rows &&
      offsets.every((offset, row) => offset >= (offsets[row - 1] ?? 0) && offset <= indices.length),
    'expected a row for each term',
  );

const settings = z.object({
  ...fitInput.omit({ algorithm: true }).shape,
  plugin: z.string(),
  options: z.looseObject({ topics: count.optional() }),
  pipeline: z.object({
    analysis: storedAnalysis,
    selection: selectionOptions,
    weighting: weightingScheme,
  }),
  stopping: stoppingInput,
});

const modelData = settings.extend({
  options: z.looseObject({ topics: count }),
  asked: settings.optional(),
  encoding: z
    .object({
      name: z.string(),
      revision: z.string(),
      dimensions: count,
      centre: z.custom<Float32Array>(ArrayBuffer.isView),
    })
    .refine(
      ({ dimensions, centre }) => dimensions > 0 && centre.length === dimensions,
      'expected a centre of its dimensions',
    )
    .optional(),
  vocabulary,
  trace: z.object({
    steps: z.array(traceStep),
    stoppedBy: stopReason,
    earlierStops: z.array(z.object({ rule: stoppingRule, iteration: count })),
  }),
  report: z.object({
    documents: count,
    emptyDocuments: count,
    texts: count.optional(),
    terms: count,
    tokens: z.number().min(0),
    warnings: z.array(remark).optional(),
    notes: z.array(remark).optional(),
  }),
  company: company.optional(),
  automaticLabels: z.record(z.string(), z.string()).optional(),
  boilerplate: integers.optional(),
});

/**
 * Opens a model file that came from elsewhere. Its checksum shows only that it arrived whole, so it also gets the
 * checks that a fit gets, and must transform a text.
 */
export async function openModelFile(bytes: Uint8Array, registry: PluginRegistry): Promise<TopicModel> {
  try {
    const { plugin, options, vocabulary } = parseOptions(modelData, decodeArtifact(bytes), 'model');
    registry.choose({ [plugin]: options });
    const model = TopicModel.load(bytes, registry);
    const shape = { rows: model.report.texts, columns: vocabulary.terms.length };
    await checkedFactors(model.plugin, model.data.state, shape, options.topics);
    const text = vocabulary.words.slice(0, 100).join(' ');
    await model.transform([{ text, ...UNENCODED }], { threads: 1 });
    return model.withLabels(model.data.labels ?? {});
  } catch (cause) {
    if (cause instanceof LatentError && ['UNKNOWN_PLUGIN', 'UNSUPPORTED_VERSION'].includes(cause.code))
      throw cause;
    if (cause instanceof LatentError && cause.code === 'DAMAGED_ARTIFACT') {
      const message =
        'This is not a whole model file. Send one that was exported as model.latentql, or saved by the library.';
      throw new LatentError('BAD_FILE', message, { cause });
    }
    const reason = cause instanceof LatentError ? messageOf(cause) : 'Its state does not fit its plugin.';
    throw new LatentError('BAD_FILE', `This is not a usable model file; export it again. ${reason}`, {
      cause,
    });
  }
}
