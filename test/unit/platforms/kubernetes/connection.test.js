import path from 'node:path'
import {
  overridingConnection,
  providerConnection,
} from '../../../../src/platforms/kubernetes/client/connection.js'
import { authenticate } from '../../../../src/platforms/kubernetes/client/credentials.js'
import { clusterOf } from '../../../../src/platforms/kubernetes/client/transport.js'
import { directoryWith } from '../../support/directory.js'

const kubeconfig = (...names) => ({
  'current-context': names[0],
  contexts: names.map((name) => ({ name, context: { cluster: name, user: name } })),
  clusters: names.map((name) => ({ name, cluster: { server: `https://127.0.0.1/${name}` } })),
  users: names.map((name) => ({ name, user: { token: `token-${name}` } })),
})

const withCluster = (settings) => ({
  ...kubeconfig('a'),
  clusters: [{ name: 'a', cluster: { server: 'https://127.0.0.1/a', ...settings } }],
})

const directory = directoryWith({
  a: kubeconfig('a', 'other'),
  b: kubeconfig('b'),
  '.kube/config': kubeconfig('home'),
  broken: 'token: [hunter22',
  trusting: withCluster({ 'insecure-skip-tls-verify': true, 'tls-server-name': 'other' }),
  pinned: withCluster({ 'insecure-skip-tls-verify': true, 'certificate-authority-data': 'Y2E=' }),
  plain: withCluster({ server: '127.0.0.1:1' }),
  serverless: withCluster({ server: undefined, 'certificate-authority-data': 'Y2E=' }),
  unproxied: withCluster({ 'proxy-url': '' }),
})

/** Works out the server and the credential. It sends no request. */
async function connect(args, { env, name = 'kubernetes', version, ...inputs } = {}) {
  const secrets = []
  const addSecret = (secret) => secrets.push(secret)
  const context = { env: { HOME: directory, ...env }, directory, addSecret, ...inputs }
  const connection =
    overridingConnection(context) ?? providerConnection(args, { name, version }, context)
  const { server, options } = await authenticate(connection, context, new AbortController().signal)
  return {
    cluster: server.split('/').at(-1),
    authorization: options.headers?.Authorization,
    secrets,
    server,
    options,
  }
}

const HOST = { host: 'https://127.0.0.1/host' }
const AMBIENT = { KUBECONFIG: 'b' }

test.each([
  ['config_path, from the stack', { config_path: 'a' }, { env: AMBIENT }, 'a'],
  ['a path from home', { config_path: '~/.kube/config' }, {}, 'home'],
  ['an argument over its variable', { config_path: 'a' }, { env: { KUBE_CONFIG_PATH: 'b' } }, 'a'],
  [
    'a variable for a null argument',
    { config_path: null },
    { env: { KUBE_CONFIG_PATH: 'b' } },
    'b',
  ],
  ['the first of config_paths that exists', { config_paths: ['gone', 'b', 'a'] }, {}, 'b'],
  [
    'a context from the second file',
    {},
    { env: { KUBE_CONFIG_PATHS: 'b:a', KUBE_CTX: 'other' } },
    'other',
  ],
  [
    'a cluster over the context',
    { config_path: 'a', config_context_cluster: 'other' },
    {},
    'other',
  ],
  ['host over the file', { ...HOST, config_path: 'a' }, {}, 'host'],
  ['KUBECONFIG on version 1', {}, { env: AMBIENT, version: '1.11.3' }, 'b'],
  ['the default file on version 1', {}, { version: '1.11.3' }, 'home'],
  [
    'the kubeconfig input over all',
    HOST,
    { kubeconfig: path.join(directory, 'a'), kubeContext: 'other' },
    'other',
  ],
])('the cluster is that of %s', async (_, args, context, cluster) => {
  expect(await connect(args, context)).toMatchObject({ cluster })
})

test.each([
  ['an ambient kubeconfig', {}, { env: AMBIENT }, 'neither a host nor a kubeconfig'],
  [
    'a file that version 1 is told to skip',
    { load_config_file: false },
    { version: '1.11.3' },
    'neither a host nor a kubeconfig',
  ],
  ['another context', { config_path: 'a', config_context: 'gone' }, {}, 'no context "gone"'],
  [
    'a broken file, which is not quoted',
    { config_path: 'broken' },
    {},
    /cannot be read \(not a kubeconfig\)$/,
  ],
])('it does not make do with %s', async (_, args, context, message) => {
  await expect(connect(args, context)).rejects.toThrow(message)
})

const exec = { command: '/bin/echo', args: ['{"status":{"token":"from-plugin"}}'] }

test.each([
  [{ config_path: 'a' }, 'token-a'],
  [{ config_path: 'a', token: 'given' }, 'given'],
  [{ ...HOST, exec: [exec] }, 'from-plugin'],
  [{ ...HOST, exec }, 'from-plugin'],
])('the token of %j is used, and kept secret', async (args, token) => {
  expect(await connect(args)).toMatchObject({ authorization: `Bearer ${token}`, secrets: [token] })
})

test.each([
  ['helm', '3.1.2', { config_path: 'a' }, { KUBE_CONFIG_PATHS: 'b' }, 'b'],
  ['helm', '3.1.2', { config_paths: ['a'] }, { KUBE_CONFIG_PATHS: 'b' }, 'b'],
  [
    'helm',
    '3.1.2',
    { config_paths: ['a'], config_context: 'other' },
    { KUBE_CONFIG_PATH: 'b' },
    'other',
  ],
  ['helm', '3.1.2', { config_path: 'a', host: '' }, { KUBE_HOST: HOST.host }, 'a'],
  ['helm', '2.17.0', { config_path: 'a', host: '' }, { KUBE_HOST: HOST.host }, 'host'],
  ['helm', '2.17.0', { config_paths: ['a'] }, { KUBE_CONFIG_PATHS: 'b' }, 'a'],
  ['kubernetes', '2.38.0', { config_paths: ['a'] }, { KUBE_CONFIG_PATHS: 'b' }, 'a'],
  ['manifest', '2.38.0', { config_paths: ['a'] }, { KUBE_CONFIG_PATHS: 'b' }, 'b'],
  ['manifest', '2.38.0', { config_path: 'a' }, { KUBE_CONFIG_PATH: 'b' }, 'b'],
  ['manifest', '3.1.0', { config_path: 'a' }, { KUBE_CONFIG_PATH: 'b' }, 'a'],
])('for %s %s, %j with %j is cluster %s', async (name, version, args, env, cluster) => {
  expect(await connect(args, { name, version, env })).toMatchObject({ cluster })
})

describe('is no less secure than the provider', () => {
  const bare = { host: '127.0.0.1:1', token: 'given' }

  test.each([{ insecure: true }, { insecure: 'T' }, { cluster_ca_certificate: 'ca' }])(
    'a host without a scheme gets TLS with %j',
    async (args) => {
      expect(await connect({ ...bare, ...args })).toMatchObject({ server: 'https://127.0.0.1:1' })
    },
  )

  test.each([
    bare,
    { ...bare, host: 'HTTP://127.0.0.1:1', insecure: true },
    { host: 'http://127.0.0.1:1', username: 'me', password: 'given' },
    { host: 'http://127.0.0.1:1', exec: { command: '/bin/false' } },
    { config_path: 'plain' },
  ])('plain HTTP carries no credential with %j', async (args) => {
    const { server, authorization, options } = await connect(args)
    expect([server, authorization, options.auth]).toEqual([
      'http://127.0.0.1:1',
      undefined,
      undefined,
    ])
  })

  test.each([
    [HOST, true],
    [{ config_path: 'trusting' }, false],
    [{ config_path: 'trusting', cluster_ca_certificate: 'ca' }, true],
    [{ config_path: 'pinned' }, true],
    [{ config_path: 'pinned', insecure: true }, false],
    [{ ...HOST, insecure: true, cluster_ca_certificate: 'ca' }, true],
  ])('with %j, the certificate is verified: %s', async (args, isVerified) => {
    const { options } = await connect(args)
    expect(options.agent.options.rejectUnauthorized).toBe(isVerified)
  })

  test('a common name does not stand in for the alternative names', async () => {
    const { checkServerIdentity: check } = (await connect(HOST)).options
    expect(check('api', { subject: { CN: 'api' } })).toMatchObject({ host: 'api' })
    expect(check('api', { subject: { CN: 'x' }, subjectaltname: 'DNS:api' })).toBeUndefined()
  })

  test.each([
    [{ config_path: 'trusting' }, {}, 'other'],
    [{ ...HOST, config_path: 'trusting' }, {}, undefined],
    [HOST, { version: '2.22.0', env: { KUBE_TLS_SERVER_NAME: 'other' } }, 'other'],
    [HOST, { version: '2.16.1', env: { KUBE_TLS_SERVER_NAME: 'other' } }, undefined],
  ])('with %j and %j, the name to verify is %s', async (args, context, name) => {
    expect((await connect(args, context)).options.servername).toBe(name)
  })

  const PROXY = 'http://127.0.0.1:2/'

  test.each([
    [{ config_path: 'unproxied', proxy_url: PROXY }, {}, PROXY],
    [HOST, { env: { KUBE_PROXY_URL: PROXY } }, PROXY],
    [HOST, { version: '2.5.0', env: { KUBE_PROXY_URL: PROXY } }, undefined],
    [HOST, { name: 'helm', version: '3.0.1', env: { KUBE_PROXY: PROXY } }, PROXY],
  ])('with %j and %j, the proxy is %s', async (args, context, proxy) => {
    expect((await connect(args, context)).options.agent.proxy?.href).toBe(proxy)
  })

  test('a CA is not lost with an entry that has no server', async () => {
    await expect(connect({ ...HOST, config_path: 'serverless' })).rejects.toThrow('no cluster "a"')
  })

  test('in a pod, TLS is used on any port, and `insecure` is not heeded', () => {
    const env = { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBE_INSECURE: 'true' }
    const connection = providerConnection({}, { name: 'kubernetes' }, { env, directory })
    expect(clusterOf(connection, { server: 'http://127.0.0.1:8080' }, env)).toMatchObject({
      server: 'https://127.0.0.1:8080',
      skipTLSVerify: false,
    })
  })
})
