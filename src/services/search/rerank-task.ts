import { defineTask } from '../../runtime/task.js';
import { fitResults, type ResultsOrder } from '../../search/rerank.js';

/** Fits the model of a `rerank` request, off the request thread. */
export default defineTask(import.meta.url, (order: ResultsOrder, { registry }) =>
  fitResults(order, registry),
);
