import fs from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { commitAll } from '../../lab/git.js'
import {
  cluster,
  createStack,
  DIST,
  launch,
  ROOT,
  temporaryFolder,
  tools,
} from '../../lab/index.js'
import * as k8s from '../support/objects.js'

const home = temporaryFolder()
const source = temporaryFolder()

async function run(cwd, command, ...args) {
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    // With an empty cache, any dependency would fail the install.
    npm_config_offline: 'true',
    npm_config_registry: 'http://127.0.0.1:0',
    npm_config_update_notifier: 'false',
  }
  const { code, stdout, log } = await launch(command, args, { cwd, env })
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} exited with ${code}:\n${log}`)
  return stdout.trim()
}

beforeAll(async () => {
  const { files } = JSON.parse(fs.readFileSync(join(ROOT, 'package.json'), 'utf8'))
  for (const name of [...files, 'package.json', 'package-lock.json', '.npmrc', 'LICENSE']) {
    fs.cpSync(name === 'dist' ? DIST : join(ROOT, name), join(source, name), { recursive: true })
  }
  await commitAll(source)
})

const SOURCES = {
  'npm pack': async () => join(source, await run(source, 'npm', 'pack', '--silent')),
  'a git URL': () => `git+${pathToFileURL(source)}`,
}

describe.each(Object.keys(SOURCES))('installed from %s', (from) => {
  const project = temporaryFolder()
  const bin = join(project, 'node_modules/.bin/tf-recover')

  beforeAll(async () => {
    fs.writeFileSync(join(project, 'package.json'), '{}')
    await run(project, 'npm', 'install', '--no-audit', await SOURCES[from]())
  })

  test('it is one package, with its version and its licences', async () => {
    const installed = join(project, 'node_modules/tf-recover')
    const { version } = JSON.parse(fs.readFileSync(join(installed, 'package.json'), 'utf8'))
    const packages = fs.readdirSync(dirname(installed)).filter((name) => !name.startsWith('.'))
    expect(packages).toEqual(['tf-recover'])
    expect(await run(project, bin, '--version')).toBe(version)
    expect(fs.readFileSync(join(installed, 'dist/licenses.txt'), 'utf8')).toMatch(
      /^@kubernetes\/client-node .*^web-tree-sitter /ms,
    )
  })

  // Reading the provider block and the cluster loads the WebAssembly and the lazy chunks.
  test.each([
    ['this Node', process.execPath],
    ['Node 24', tools.node24],
  ])('it recovers from a ConfigMap conflict on %s', async (_, node) => {
    const namespace = await cluster.namespace()
    const path = `/api/v1/namespaces/${namespace}/configmaps`
    const { metadata } = await cluster.create(path, { metadata: { name: 'dns' } })
    const { dir, env } = createStack({
      files: {
        'main.tf': `resource "kubernetes_config_map_v1" "dns" {
          metadata {
            name      = "dns"
            namespace = "${namespace}"
          }
          data = { upstream = "10.0.0.2" }
        }`,
      },
    })
    const PATH = [dirname(node), env.PATH].join(delimiter)
    const args = ['apply', '--tool', tools.terraform]
    const { code, stdout, stderr } = await launch(bin, args, { cwd: dir, env: { ...env, PATH } })

    expect(stderr).toBe('')
    expect(stdout).toContain('Apply recovered from 1 failure')
    expect(code).toBe(0)
    expect(await cluster.get(`${path}/dns`)).toMatchObject({
      metadata: { uid: metadata.uid },
      data: { upstream: '10.0.0.2' },
    })
  })
})

test('a run that reads a cluster prints no warning of Node 24', async () => {
  const namespace = await cluster.namespace()
  await k8s.createConfigMap(namespace, 'app')
  const stack = createStack({ files: { 'main.tf': k8s.configMap(namespace, 'app') } })

  const { log, report } = await stack.action({ command: 'plan' })

  expect(report.predictions).toHaveLength(1)
  expect(log).not.toContain('DeprecationWarning')
})
