import { fitTagger } from 'latentql';
import { taggerAsInput } from '#dist/tagging/options';
import { kitchen } from './questions.js';

test.each([{}, { algorithm: { lsa: { topics: 2 } }, pipeline: { stemmer: 'NONE' }, neighbours: 2 }])(
  'the settings of a tagger fitted with %j give the same tagger again',
  async (input) => {
    const first = await fitTagger(kitchen, input);
    const again = await fitTagger(kitchen, JSON.parse(JSON.stringify(taggerAsInput(first.data.settings))));
    expect(again.data.settings).toEqual(first.data.settings);
    expect(await again.suggest('a loaf in the oven')).toEqual(await first.suggest('a loaf in the oven'));
  },
);
