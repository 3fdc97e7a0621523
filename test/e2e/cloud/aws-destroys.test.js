// A delete that the cloud refuses, or that comes too late.
import { createScriptedStack, startAws } from '../../lab/index.js'
import { expectFailed, expectRecovered, failureOf, recoveriesOf } from '../support/results.js'
import { expectSample } from '../support/samples.js'

const DESTROY = { command: 'destroy' }

test('a subnet that stays in use is not tried again beyond the budget', async () => {
  const aws = await startAws()
  const main = `resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
  resource "aws_subnet" "a" {
    vpc_id     = aws_vpc.main.id
    cidr_block = "10.0.1.0/24"
    timeouts { delete = "2s" }
  }`
  const stack = aws.createStack({ files: { 'main.tf': main } })
  await stack.apply()
  const { id } = (await stack.instance('aws_subnet.a')).attributes
  const message = `The subnet '${id}' has dependencies and cannot be deleted.`
  aws.fail('DeleteSubnet', { code: 'DependencyViolation', message, status: 400 })

  const result = await stack.action({ ...DESTROY, 'recovery-timeout': '1s' })

  expectFailed(result, 'not-ready')
  expect(failureOf(result, 'aws_subnet.a')).toMatchObject({
    refusalCode: 'out-of-time',
    nextStep: { code: 'list-holders', snippet: { code: expect.stringContaining(`Values=${id}`) } },
  })
  expect(result.summary).toMatch(/### Not destroyed\n[^#]*aws_subnet\.a[^#]*aws_vpc\.main/)
  expectSample('docs/destroys.md', result, 3)
})

test('a delete that finds nothing is over only if a new plan finds nothing either', async () => {
  const thing = (name) => `resource "lab_thing" "${name}" { name = "${name}" }\n`
  const script = {
    delete({ name }, { objects }) {
      if (name === 'gone') objects.delete(name)
      throw new Error(`deleting Thing (${name}): 404 Not Found`)
    },
  }
  const stack = await createScriptedStack({ script, files: { 'main.tf': thing('gone') } })
  await stack.apply()
  const alone = await stack.action(DESTROY)
  stack.write({ 'more.tf': thing('there') })
  await stack.apply()
  const both = await stack.action(DESTROY)

  expectRecovered(alone)
  expect(recoveriesOf(alone)).toEqual({ 'lab_thing.gone': 'needs-replan: replan' })
  expectFailed(both, 'needs-replan', 2)
  expect(failureOf(both, 'lab_thing.gone').status).toBe('recovered')
  expect(failureOf(both, 'lab_thing.there').status).toBe('stopped')
  expect(both.report.plan.changes.filter(({ done }) => !done)).toMatchObject([
    { address: 'lab_thing.there' },
  ])
  expect(await stack.state()).toEqual(['lab_thing.there'])
})
