import { Matrix, solve } from 'ml-matrix';
import { seededRandom, sparseMatrix } from 'latentql';
import { fitLinearScores, termWeight } from '#dist/tagging/linear';

/** Newton's method on the primal: ½‖w‖² + ½ Σ max(0, 1 − y·margin)², with margin = w·(x, ½) − 1. */
function exactMachine(rows, signs) {
  const extended = rows.map((row) => [...row, 0.5]);
  let weights = Matrix.zeros(extended[0].length, 1);
  for (let step = 0; step < 30; step++) {
    const margins = new Matrix(extended).mmul(weights).sub(1).to1DArray();
    const losing = [...signs.keys()].filter((i) => signs[i] * margins[i] < 1);
    const x = new Matrix(losing.map((i) => extended[i]));
    const targets = Matrix.columnVector(losing.map((i) => signs[i] + 1));
    weights = solve(x.transpose().mmul(x).add(Matrix.eye(x.columns)), x.transpose().mmul(targets));
  }
  return weights.to1DArray();
}

test('coordinate descent reaches the support vector machine, without the cut and then with it', async () => {
  const random = seededRandom(3);
  const rows = Array.from({ length: 80 }, () => Array.from({ length: 12 }, () => (random() < 0.3 ? 0.5 : 0)));
  const signs = rows.map((row) => (row[0] + row[1] - row[2] + 0.3 * random() > 0.6 ? 1 : -1));
  const problem = {
    vectors: sparseMatrix(rows),
    members: sparseMatrix([signs.map((sign) => Number(sign > 0))]),
    lookalikes: sparseMatrix([signs.map(() => 1)]),
    left: new Set([...signs.keys()].slice(60)),
  };
  const { trial, final } = await fitLinearScores(problem, { seed: 1, threads: 1, onTag: async () => {} });
  for (const [linear, size] of [
    [trial, 60],
    [final, 80],
  ]) {
    const exact = exactMachine(rows.slice(0, size), signs.slice(0, size));
    rows[0].forEach((_, term) => expect(termWeight(linear, term, 0)).toBeCloseTo(exact[term], 1));
    expect(linear.biases[0]).toBeCloseTo(exact.at(-1) / 2 - 1, 1);
  }
});
