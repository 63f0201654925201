// Dual coordinate descent for one support vector machine a task (Hsieh et al. 2008, algorithm 1 with the L2 loss).
// Example i has the label y = ±1 and the multiplier α. The weights are w = Σ α·y·x, and the gradient of the dual is
// y·(w·x + bias) − 1 + DIAGONAL·α.
import { Floats, Ints, Numbers, Sparse } from '../math/assembly/arrays';

const COST: f32 = 0.5;
const DIAGONAL: f32 = 1 / (2 * COST);
/** The square of the constant feature that carries the bias. */
const BIAS_SCALE: f32 = 0.25;
const MAX_EPOCHS = 12;
const TOLERANCE: f32 = 0.1;
/** After this epoch, an example that is safely on its side is not visited again. */
const FULL_EPOCHS = 2;

/** Documents × terms, and the square of each row's length. */
export let vectors = changetype<Sparse>(0);
export let squares = changetype<Floats>(0);

@unmanaged
class Machine {
  /** Rows of `vectors`, as their complement (~) for those without the tag. */
  examples!: Ints;
  alphas!: Floats;
  order!: Ints;
  weights!: Floats;
  /** The terms whose weights have been moved, and a 1 for each of them. */
  moved!: Ints;
  isMoved!: Numbers<u8>;
  /** How many of the examples to train on. */
  size!: i32;
  /** The state of its random numbers, which is never 0. */
  state!: u32;
  movedCount!: i32;
  bias!: f32;
}

/** A number below `bound`, by Marsaglia's xorshift. */
function draw(machine: Machine, bound: i32): i32 {
  let state = machine.state;
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  machine.state = state;
  return <i32>((<u64>state * <u64>bound) >>> 32);
}

/** Four sums run side by side, since each addition has to wait for the one before it. */
function product(weights: Floats, row: i32): f32 {
  const indices = vectors.indices;
  const values = vectors.values;
  const end = vectors.offsets[row + 1];
  let i = vectors.offsets[row];
  let a: f32 = 0;
  let b: f32 = 0;
  let c: f32 = 0;
  let d: f32 = 0;
  for (; i + 3 < end; i += 4) {
    a += weights[indices[i]] * values[i];
    b += weights[indices[i + 1]] * values[i + 1];
    c += weights[indices[i + 2]] * values[i + 2];
    d += weights[indices[i + 3]] * values[i + 3];
  }
  for (; i < end; i++) a += weights[indices[i]] * values[i];
  return a + b + (c + d);
}

/** Goes on from the machine's multipliers as they are. */
export function train(task: i32, machines: Ints): void {
  const machine = changetype<Machine>(machines[task]);
  const order = machine.order;
  const alphas = machine.alphas;
  const weights = machine.weights;
  const indices = vectors.indices;
  const values = vectors.values;
  let active = machine.size;
  for (let i = 0; i < active; i++) order[i] = i;
  for (let epoch = 1, worst: f32 = Infinity; epoch <= MAX_EPOCHS && worst >= TOLERANCE; epoch++) {
    let kept = 0;
    worst = 0;
    for (let place = 0; place < active; place++) {
      const drawn = place + draw(machine, active - place);
      const example = order[drawn];
      order[drawn] = order[place];
      const entry = machine.examples[example];
      const row = entry < 0 ? ~entry : entry;
      const sign: f32 = entry < 0 ? -1 : 1;
      const alpha = alphas[example];
      const gradient = sign * (machine.bias + product(weights, row)) - 1 + DIAGONAL * alpha;
      const idle = alpha == 0 && gradient >= 0;
      if (!idle || epoch <= FULL_EPOCHS || gradient < TOLERANCE) order[kept++] = example;
      if (idle) continue;
      if (alpha == 0) noteTerms(machine, row);
      worst = max(worst, abs(gradient));
      alphas[example] = max<f32>(0, alpha - gradient / (squares[row] + BIAS_SCALE + DIAGONAL));
      const step = sign * (alphas[example] - alpha);
      for (let i = vectors.offsets[row], end = vectors.offsets[row + 1]; i < end; i++)
        weights.add(indices[i], step * values[i]);
      machine.bias += step * BIAS_SCALE;
    }
    active = kept;
  }
}

function noteTerms(machine: Machine, row: i32): void {
  const indices = vectors.indices;
  const moved = machine.moved;
  const isMoved = machine.isMoved;
  let count = machine.movedCount;
  for (let i = vectors.offsets[row], end = vectors.offsets[row + 1]; i < end; i++) {
    const term = indices[i];
    // Always written and only sometimes kept, since a branch here would be unpredictable.
    moved[count] = term;
    count += 1 - isMoved[term];
    isMoved[term] = 1;
  }
  machine.movedCount = count;
}
