import { LatentError } from '../errors.js';

/** Why a request's signal was aborted. It says nothing against the work, so whoever shared that does it again. */
export class Abandoned extends LatentError {}
