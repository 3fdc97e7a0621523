import { availableParallelism } from 'node:os'

const shared = {
  testEnvironment: '<rootDir>/test/lab/jest/environment.js',
  testEnvironmentOptions: { globalsCleanup: 'off' },
  modulePathIgnorePatterns: ['<rootDir>/dist/'],
  setupFilesAfterEnv: ['<rootDir>/test/lab/jest/each-file.js'],
}

const unit = {
  displayName: 'unit',
  testMatch: ['<rootDir>/test/unit/**/*.test.js'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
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

const e2e = {
  displayName: 'e2e',
  testMatch: ['<rootDir>/test/e2e/**/*.test.js'],
  // These tests run the build, and cannot import from src/.
  transform: {},
  setupFilesAfterEnv: [...shared.setupFilesAfterEnv, '<rootDir>/test/lab/jest/each-e2e-file.js'],
  globalSetup: '<rootDir>/test/lab/jest/start.js',
  globalTeardown: '<rootDir>/test/lab/jest/stop.js',
}

export default {
  testTimeout: 180_000,
  // End-to-end tests spend much of their time waiting, so there are more workers than cores.
  maxWorkers: Math.min(availableParallelism() + 3, 8),
  // A busy machine can take longer than jest's half second to end a worker that has nothing open.
  // The test environment names any file that leaves something open.
  workerGracefulExitTimeout: 10_000,
  testSequencer: '<rootDir>/test/lab/jest/sequencer.js',
  projects: [unit, e2e].map((project) => ({ ...shared, ...project })),
}
