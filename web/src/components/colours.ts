/** Middle tones, which show on a light page, on a dark one, and in a saved figure. */
const HUES = [
  '#4c78d9',
  '#d99a1b',
  '#e8705a',
  '#35a99a',
  '#59a54c',
  '#db74a6',
  '#9a6fe0',
  '#58a6d6',
  '#a87c5c',
  '#858d9c',
];

export const colourOf = (index: number) => HUES[index % HUES.length];

export const BLUE = HUES[0];
export const RED = HUES[2];
export const GREEN = HUES[4];
export const GREY = HUES[9];
