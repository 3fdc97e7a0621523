import { startAws, tools } from '../../lab/index.js'
import { expectClean } from '../support/results.js'
import { expectSample } from '../support/samples.js'
import { block, createLogGroup, createRole, logGroup, role, writesTo } from './aws-objects.js'
import { countingTool } from './counting.js'

let aws
beforeAll(async () => (aws = await startAws()))
afterEach(() => aws.clear())

function stackOf(main, engine) {
  const { tool, counted } = countingTool(engine)
  const stack = aws.createStack({ tool, files: { 'main.tf': main } })
  return { ...stack, action: (inputs) => counted(() => stack.action(inputs)) }
}

const responsesOf = ({ report }) =>
  Object.fromEntries(report.predictions.map(({ address, response }) => [address, response]))

describe('predict', () => {
  const [LISTED, UNLISTED] = ['aws_cloudwatch_log_group.listed', 'aws_iam_role.unlisted']
  let stack
  beforeAll(async () => {
    await createLogGroup(aws, 'listed')
    await createRole(aws, 'unlisted')
    stack = stackOf(logGroup('listed') + role('unlisted') + logGroup('free'))
  })

  test.each([
    ['none', {}, 0],
    ['auto', { [LISTED]: 'import' }, 1],
    ['all', { [LISTED]: 'import', [UNLISTED]: 'refuse' }, 1],
  ])('%s finds %j in %i extra plan, with no lock and no write', async (predict, found, extra) => {
    const result = await stack.action({ command: 'plan', predict, adopt: LISTED })

    expectClean(result)
    expect(responsesOf(result)).toEqual(found)
    const looks = result.plans.slice(1)
    expect(looks).toEqual(Array(extra).fill(expect.stringContaining('-lock=false')))
    expect(writesTo(aws)).toEqual([])
    expect(await stack.state()).toEqual([])
    expect(stack.leftovers()).toEqual([])
    if (predict === 'all') expectSample('docs/pull-requests.md', result, 3)
  })

  describe('in a chain of dependencies', () => {
    const chainOf = (...names) =>
      names
        .map((name, index) =>
          role(name, index > 0 ? `depends_on = [aws_iam_role.${names[index - 1]}]` : ''),
        )
        .join('')
    beforeAll(() => createRole(aws, 'last'))

    test('takes one extra plan if nothing exists', async () => {
      const stack = stackOf(chainOf('a', 'b', 'c', 'd'))

      const result = await stack.action({ command: 'plan', predict: 'all' })

      expectClean(result)
      expect(result.plans).toHaveLength(2)
      expect(result.report.notices).toEqual([])
      expect(aws.calls('GetRole').map(({ body }) => body)).toContainEqual(
        expect.stringContaining('RoleName=d'),
      )
    })

    test.each(['terraform', 'terraform15', 'tofu'])(
      'finds an object behind absent ones, in a module, on %s',
      async (engine) => {
        const stack = stackOf('module "app" { source = "./app" }', tools[engine])
        stack.write({ 'app/main.tf': chainOf('a', 'b', 'c', 'd', 'last') })

        const result = await stack.action({ command: 'plan', predict: 'all' })

        expect(responsesOf(result)).toEqual({ 'module.app.aws_iam_role.last': 'refuse' })
        expect(result.plans).toHaveLength(3)
        expect(writesTo(aws)).toEqual([])
        expect(stack.leftovers()).toEqual([])
      },
    )
  })

  test('finds an object whose ID holds the account', async () => {
    await aws.call('sns', 'CreateTopic', { Name: 'news' })
    const stack = stackOf(block('aws_sns_topic', 'it', 'name = "news"'))

    const result = await stack.action({ command: 'plan', adopt: '*' })

    expect(responsesOf(result)).toEqual({ 'aws_sns_topic.it': 'patch' })
  })

  test('finds an object although the plan also moves and imports others', async () => {
    await createLogGroup(aws, 'declared')
    const stack = stackOf('resource "terraform_data" "old" {}')
    await stack.apply()
    const others = `resource "terraform_data" "new" {}
      moved {\n from = terraform_data.old\n to = terraform_data.new\n }
      import {\n to = aws_cloudwatch_log_group.declared\n id = "declared"\n }\n`
    stack.write({
      'main.tf': others + logGroup('declared') + logGroup('listed') + logGroup('free'),
    })

    const result = await stack.action({ command: 'plan', adopt: '*' })

    expect(responsesOf(result)).toEqual({ [LISTED]: 'import' })
    expect(result.plans).toHaveLength(3)
  })

  test('warns of a takeover that it could not look at', async () => {
    aws.fail('DescribeLogGroups', { code: 'AccessDeniedException' })

    const result = await stack.action({ command: 'plan', adopt: LISTED })

    expectClean(result)
    expect(responsesOf(result)).toEqual({})
    expect(result.summary).toMatch(/apply takes them over.*listed/)
  })
})

test('a clean run makes one plan, and reads no schema', async () => {
  const stack = stackOf(logGroup('clean') + role('clean'))

  for (const inputs of [{ command: 'plan' }, { command: 'apply', adopt: '*' }]) {
    const result = await stack.action(inputs)

    expectClean(result)
    expect(result.plans).toHaveLength(1)
    expect(result.commands).not.toContainEqual(expect.stringMatching(/^providers /))
  }
})
