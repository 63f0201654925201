export const measureScale = () => {};
