// Tests run against the built package, as worker threads and users do.
export default {
  roots: ['test'],
  testMatch: ['**/*.test.js'],
  transform: {},
  globalSetup: './test/support/template.js',
  testTimeout: 120_000,
  maxWorkers: 2,
  sandboxInjectedGlobals: ['Math'],
};
