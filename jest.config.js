// Tests run against the built package, in plain Node as users run it. Jest's own sandbox would load the server anew for
// each file, and slows every loop. So files share a process, and must restore what they mock.
export default {
  runner: 'jest-light-runner/child-process',
  roots: ['test'],
  testMatch: ['**/*.test.js'],
  transform: {},
  globalSetup: './test/support/template.js',
  setupFilesAfterEnv: ['./test/support/time-limit.js'],
  maxWorkers: 2,
};
