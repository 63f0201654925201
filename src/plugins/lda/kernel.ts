import { Kernel, type Workspace } from '../../plugin.js';

type Step = 'countTile' | 'sampleTile' | 'tabulate' | 'sumRises' | 'sumTotalRises';
export type Space = Workspace<Step>;
export const kernel = new Kernel<Step>(new URL('./lda.wasm', import.meta.url));
