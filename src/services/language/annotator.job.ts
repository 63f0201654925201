import { Annotator } from '../../entities/annotator.js';
import { defineJob } from '../service.js';
import type trainTask from './train-task.js';

const TRAIN_TASK = new URL('./train-task.js', import.meta.url);

export default defineJob({
  entity: Annotator,
  run: (annotator, context, { threads }) => threads.run<typeof trainTask>(TRAIN_TASK, annotator, context),
});
