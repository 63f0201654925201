import { StoppingStudy } from '../../entities/stopping-study.js';
import { defineJob } from '../service.js';
import type stoppingTask from './stopping-task.js';

const STOPPING_TASK = new URL('./stopping-task.js', import.meta.url);

export default defineJob({
  entity: StoppingStudy,
  run: (study, context, { threads }) => threads.run<typeof stoppingTask>(STOPPING_TASK, study, context),
});
