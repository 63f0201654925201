// ln Γ and its derivative ψ, by their asymptotic series after a shift into the range where those hold.

export function logGamma(x: f64): f64 {
  let product: f64 = 1;
  for (; x < 8; x += 1) product *= x;
  const r = 1 / (x * x);
  const series = (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r / 1680))) / x;
  return (x - 0.5) * Math.log(x) - x + 0.9189385332046728 + series - (product == 1 ? 0 : Math.log(product));
}

export function digamma(x: f64): f64 {
  let shift: f64 = 0;
  for (; x < 8; x += 1) shift += 1 / x;
  const r = 1 / (x * x);
  return Math.log(x) - 0.5 / x - r * (1.0 / 12 - r * (1.0 / 120 - r * (1.0 / 252 - r / 240))) - shift;
}
