// An earlier run's revision of a chart from a repository, which may publish a version again.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { create } from 'tar'
import { cluster, createStack, HELM_PROVIDER, onCleanUp } from '../../lab/index.js'
import * as helm from '../support/helm.js'
import { journalDirectory } from '../support/journal.js'
import { expectFailed, expectGreen, nextStepsOf } from '../support/results.js'

const INDEX = `apiVersion: v1
entries:
  app: [{ apiVersion: v2, name: app, version: 1.0.0, urls: [app-1.0.0.tgz] }]`
const SUBCHART = {
  'chart/charts/sub/Chart.yaml': 'apiVersion: v2\nname: sub\nversion: 1.0.0',
  'chart/charts/sub/templates/settings.yaml': helm.SETTINGS,
}
const CHART = { ...helm.chartOf([helm.LOAD_BALANCER]), ...SUBCHART }
const LONG_AGO = new Date('2020-01-01')

async function startRepository() {
  let packed
  const server = createServer(({ url }, response) =>
    response.end(url.endsWith('.tgz') ? packed : INDEX),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onCleanUp(() => server.close())
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    publish(files, mtime) {
      const { dir } = createStack({ provider: null, files })
      packed = create({ gzip: true, sync: true, cwd: dir, mtime }, ['chart']).read()
    },
  }
}

test.concurrent.each([
  ['a template', HELM_PROVIDER.latest, 'chart/templates/0.yaml', LONG_AGO],
  ['a subchart', HELM_PROVIDER.previous, 'chart/charts/sub/templates/settings.yaml', undefined],
])('it is not finished while %s is published anew, on provider %s', async (...row) => {
  const [, version, edited, packedAt] = row
  const [namespace, repository] = await Promise.all([cluster.namespace(), startRepository()])
  const main = helm
    .release(namespace, { timeout: 1, more: `repository = "${repository.url}"\nversion = "1.0.0"` })
    .replace('./chart', 'app')
  const files = { 'versions.tf': helm.helmProvider({ version }), 'main.tf': main }
  const stack = createStack({ provider: null, files })
  const inputs = { command: 'apply', journal: journalDirectory().path }
  repository.publish(CHART, LONG_AGO)
  expectFailed(await stack.action({ ...inputs, 'recovery-timeout': '1s' }), 'wait-timeout')
  await helm.giveAddress(`/api/v1/namespaces/${namespace}/services/app`)
  repository.publish({ ...CHART, [edited]: `${CHART[edited]}\n# Edited` }, packedAt)

  const stopped = await stack.action(inputs)

  expect([stopped.code, nextStepsOf(stopped)]).toEqual([1, ['helm-upgrade-or-accept']])
  expect(await helm.historyOf(namespace)).toEqual(['failed'])

  repository.publish(CHART, LONG_AGO)
  expectGreen(await stack.action(inputs))
  expect(await helm.historyOf(namespace)).toEqual(['deployed'])
})
