import { availableParallelism } from 'node:os'

const shared = {
  testEnvironment: '<rootDir>/test/lab/jest/environment.js',
  testEnvironmentOptions: { globalsCleanup: 'off' },
  extensionsToTreatAsEsm: ['.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist/'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  setupFilesAfterEnv: ['<rootDir>/test/lab/jest/each-file.js'],
  transform: {
    '\\.ts$': [
      'ts-jest',
      {
        useESM: true,
        tsconfig: {
          module: 'ESNext',
          isolatedModules: true,
          esModuleInterop: true,
          target: 'ES2023',
        },
      },
    ],
  },
}

export default {
  testTimeout: 180_000,
  // End-to-end tests spend much of their time waiting, so there are more workers than cores.
  maxWorkers: Math.min(availableParallelism() + 2, 8),
  testSequencer: '<rootDir>/test/lab/jest/sequencer.js',
  projects: [
    { ...shared, displayName: 'unit', testMatch: ['<rootDir>/test/unit/**/*.test.js'] },
    {
      ...shared,
      displayName: 'e2e',
      testMatch: ['<rootDir>/test/e2e/**/*.test.js'],
      globalSetup: '<rootDir>/test/lab/jest/start.js',
      globalTeardown: '<rootDir>/test/lab/jest/stop.js',
    },
  ],
}
