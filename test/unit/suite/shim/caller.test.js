import { testNamedIn } from '../../../../src/suite/exchange/caller.js'

test.each([
  ['/tmp/TestDns2596996162/001', [], 'TestDns'],
  ['/tmp/TestS32596996162/examples/s3', ['TestS3', 'TestS3Logs'], 'TestS3'],
  ['/tmp/TestS3Logseu2596996162/001', ['TestS3', 'TestS3Logs'], 'TestS3Logs/eu'],
  ['/tmp/TestV2596996162/001', ['TestV', 'TestV2'], undefined],
  ['/home/TestRig1/infra', ['TestDns'], undefined],
  ['/home/runner/examples/dns', ['TestDns'], undefined],
])('%s, in a package of %j, is the directory of %s', (directory, declared, name) => {
  expect(testNamedIn(directory, () => declared)).toBe(name)
})
