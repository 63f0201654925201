import { setFlagsFromString } from 'node:v8';

/** About how many bytes of its code a WebAssembly function runs before V8 optimizes it. Kernels need the usual one. */
const USUAL_BUDGET = 1_800_000;
const PATIENT_BUDGET = 100_000_000;

/**
 * V8 charges a call for the whole length of the function, and PostgreSQL's parser and planner have very long ones. It
 * would spend a third of a start's processor time on optimizing them. What `load` compiles has to run for longer first.
 */
export async function withLateOptimizing<Result>(load: () => Promise<Result>): Promise<Result> {
  setFlagsFromString(`--wasm-tiering-budget=${PATIENT_BUDGET}`);
  return load().finally(() => setFlagsFromString(`--wasm-tiering-budget=${USUAL_BUDGET}`));
}
