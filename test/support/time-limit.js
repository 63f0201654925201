// The runner has no time limit of its own, so this ends a process that is stuck in one test, or outlives the run.
const LIMIT_MS = 120_000;
let earlier;

setInterval(() => {
  const { testPath, currentTestName } = expect.getState();
  const place = `${testPath}, in or after "${currentTestName}"`;
  if (place === earlier) throw new Error(`Stuck for ${LIMIT_MS} ms at ${place}.`);
  earlier = place;
}, LIMIT_MS).unref();

// The runner only disconnects from its processes when it has finished.
process.on('disconnect', () => process.exit());
