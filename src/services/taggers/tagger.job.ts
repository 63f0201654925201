import { Tagger } from '../../entities/tagger.js';
import { defineJob } from '../service.js';
import type fitTask from './fit-task.js';

export default defineJob({
  entity: Tagger,
  run: (tagger, context, { threads }) =>
    threads.run<typeof fitTask>(new URL('./fit-task.js', import.meta.url), tagger, context),
});
