import { Format2 } from './format-2.js';
import { Initial } from './initial.js';

/** Every migration, oldest first. One that has been released never changes. */
export const migrations = [Initial, Format2];
