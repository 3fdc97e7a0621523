import fs from 'node:fs'
import { join } from 'node:path'
import { cluster, createScriptedStack, createStack, startAws, tools } from '../../lab/index.js'
import { everythingFrom } from '../support/leaks.js'
import * as k8s from '../support/objects.js'
import { expectClean } from '../support/results.js'
import { APPLY, FILE } from '../support/reviewed-plan.js'

const thing = (name, more = '') => `resource "lab_thing" "${name}" {
  name  = "${name}"
  value = "declared"
  ${more}
}
`

describe.each(['terraform', 'tofu'])('%s', (tool) => {
  const applied = async (main) => {
    const stack = await createScriptedStack({ tool: tools[tool], files: { 'main.tf': main } })
    await stack.apply()
    return stack
  }

  test('a plan, and the apply of its file, say what was edited and what was deleted', async () => {
    const stack = await applied(thing('edited', 'secret = "k1"') + thing('gone') + thing('same'))
    Object.assign(stack.objects.get('edited'), { value: 'by hand', secret: 'k2' })
    stack.objects.delete('gone')

    const planned = await stack.action(FILE)
    const reviewed = await stack.action(APPLY)

    for (const result of [planned, reviewed]) {
      expectClean(result)
      expect(result.report.plan.drift).toEqual([
        {
          address: 'lab_thing.edited',
          action: 'update',
          differences: [
            { path: 'secret', before: '(sensitive value)', after: '(sensitive value)' },
            { path: 'value', before: '"declared"', after: '"by hand"' },
          ],
        },
        { address: 'lab_thing.gone', action: 'delete' },
      ])
    }
  })

  test('it is reported with no changes, with -refresh-only and in a destroy', async () => {
    const stack = await applied(thing('it', 'lifecycle { ignore_changes = [value] }'))
    stack.objects.get('it').value = 'by hand'

    const idle = await stack.action({ 'plan-detail': 'addresses' })
    const refreshed = await stack.action({ 'plan-args': '-refresh-only' })
    const destroyed = await stack.action({ command: 'destroy' })

    expect(idle.report.plan).toMatchObject({
      hasChanges: false,
      drift: [{ differences: [{ path: 'value', before: null, after: null }] }],
    })
    expect(everythingFrom(idle)).not.toContain('by hand')
    expect(refreshed.report.plan.drift).toMatchObject([{ differences: [{ after: '"by hand"' }] }])
    expect(destroyed.report.plan.drift).toEqual([{ address: 'lab_thing.it', action: 'update' }])
  })
})

test("a server's bookkeeping is no drift and takes no process, and a Secret's data stays hidden", async () => {
  const namespace = await cluster.namespace()
  const manifest = {
    ...{ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'raw', namespace } },
    data: { key: btoa('first') },
  }
  const main = `${k8s.configMap(namespace, 'app')}
    resource "kubernetes_manifest" "raw" { manifest = ${JSON.stringify(manifest)} }`
  const noting = `#!/bin/sh\necho "$1" >> "$HOME/commands"\nexec ${tools.terraform} "$@"\n`
  const stack = createStack({ files: { 'main.tf': main, noting } })
  await stack.apply()
  const patch = (data) => cluster.patch(k8s.configMaps(namespace, 'app'), { data })
  await patch({ key: 'for a moment' })
  await patch({ key: 'declared' })

  const quiet = await stack.action({ tool: 'stack/noting' })

  expect(quiet.report.plan).not.toHaveProperty('drift')
  expect(fs.readFileSync(join(stack.env.HOME, 'commands'), 'utf8')).toBe('version\ninit\nplan\n')

  await patch({ key: 'by hand' })
  await cluster.patch(k8s.secrets(namespace, 'raw'), { data: { key: btoa('second') } })
  const drifted = await stack.action({ 'plan-args': '-refresh-only' })

  expect(drifted.report.plan.drift.map(({ differences }) => differences)).toEqual([
    [{ path: 'data.key', before: '"declared"', after: '"by hand"' }],
    [expect.objectContaining({ before: '(sensitive value)', after: '(sensitive value)' })],
  ])
  expect(everythingFrom(drifted)).not.toContain(btoa('second'))
})

test("the stack's own policy is no drift of its role, but one added by hand is", async () => {
  const aws = await startAws()
  const document = (statement) =>
    JSON.stringify({ Version: '2012-10-17', Statement: [{ Effect: 'Allow', ...statement }] })
  const trust = document({ Action: 'sts:AssumeRole', Principal: { Service: 'ec2.amazonaws.com' } })
  const policy = document({ Action: 's3:GetObject', Resource: '*' })
  const main = `resource "aws_iam_role" "app" {
      name               = "app"
      assume_role_policy = ${JSON.stringify(trust)}
    }
    resource "aws_iam_role_policy" "own" {
      name   = "own"
      role   = aws_iam_role.app.id
      policy = ${JSON.stringify(policy)}
    }`
  const stack = aws.createStack({ files: { 'main.tf': main } })
  await stack.apply()

  const quiet = await stack.action()
  const stray = { RoleName: 'app', PolicyName: 'stray', PolicyDocument: policy }
  await aws.call('iam', 'PutRolePolicy', stray)
  const drifted = await stack.action()

  expect(quiet.report.plan).not.toHaveProperty('drift')
  expect(drifted.report.plan.drift).toMatchObject([{ address: 'aws_iam_role.app' }])
  expect(JSON.stringify(drifted.report.plan.drift)).toContain('stray')
})
