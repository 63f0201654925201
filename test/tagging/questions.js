import { generateQuestions } from '../../bench/support/generated-questions.js';

export const kitchen = [
  ['Sourdough will not rise', 'My starter bubbles but the dough stays flat.', 'bread', 'baking'],
  ['Crust too hard', 'The loaf comes out of the oven with a thick crust.', 'bread'],
  ['Cake sinks', 'The sponge collapses when it leaves the oven.', 'cake', 'baking'],
  ['Sharpening a blade', 'Which whetstone angle suits a steel blade?', 'knives'],
  ['Rust on a cleaver', 'My carbon steel cleaver shows rust after washing.', 'knives', 'cleaning'],
  ['Bitter espresso', 'The shot runs slowly, and the beans taste burnt.', 'coffee'],
  ['米饭太硬', '电饭锅煮出来的米饭总是夹生。', '米饭'],
  ['饺子皮破了', '煮饺子的时候面皮很容易破。', '饺子'],
].map(([title, text, ...tags], i) => ({ key: `k${i}`, title, text, tags }));

export const generated = (count, seed) =>
  Array.from(generateQuestions({ count, tags: 100, seed }), ({ id, ...rest }) => ({ key: id, ...rest }));

export const tagsOf = (suggestions) => suggestions.map(({ tag }) => tag);
