// Tests run against the built package, as worker threads and users do.
export default {
  roots: ['test'],
  testMatch: ['**/*.test.js'],
  transform: {},
  // From Node 24 on, Jest takes it for a cycle when we import this module and Apollo requires it.
  moduleNameMapper: { '^lru-cache$': '<rootDir>/node_modules/lru-cache/dist/commonjs/node/index.min.js' },
  globalSetup: './test/support/template.js',
  testTimeout: 120_000,
  maxWorkers: 2,
  sandboxInjectedGlobals: ['Math'],
};
