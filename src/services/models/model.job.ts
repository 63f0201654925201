import { Model } from '../../entities/model.js';
import { defineJob } from '../service.js';
import type fitTask from './fit-task.js';
import { FIT_TASK } from './fitting.js';

export default defineJob({
  entity: Model,
  run: (model, context, { threads }) => threads.run<typeof fitTask>(FIT_TASK, model, context),
});
