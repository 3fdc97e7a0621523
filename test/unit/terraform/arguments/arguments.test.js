import fc from 'fast-check'
import { flagsOf, sortFlags } from '../../../../src/terraform/arguments/arguments.js'
import { readOnlyFlags, spell } from '../../../../src/terraform/arguments/flags.js'
import { splitWords } from '../../../../src/terraform/arguments/words.js'
import { invocations } from './invocations.js'

function read(command, words, env = {}, isReviewed = false) {
  const warnings = []
  const request = { command, flags: readOnlyFlags(words), isReviewed }
  const sorted = sortFlags(flagsOf(request, env, (text) => warnings.push(text)))
  return { ...sorted, scope: spell(sorted.scope), other: spell(sorted.other), warnings }
}

test.each([
  [
    ['-var', 'a=b c', '--var-file=x', '-var=d=\n'],
    { variables: ['-var=a=b c', '-var-file=x', '-var=d=\n'] },
  ],
  [['-var', '-destroy'], { mode: 'normal', variables: ['-var=-destroy'] }],
  [['-target', 'a.b', '-exclude=module.m'], { scope: ['-target=a.b', '-exclude=module.m'] }],
  [['-replace=a.b[ "x" ]'], { replace: ['a.b["x"]'] }],
  [['-parallelism=3', '-parallelism', '010'], { parallelism: 8 }],
  [['-parallelism=0'], { parallelism: undefined }],
  [['-destroy'], { mode: 'destroy' }],
  [['-destroy', '-destroy=False'], { mode: 'normal' }],
  [['--refresh-only=T', '--'], { mode: 'refresh-only' }],
  [['-lock=0', '-lock-timeout', '5s'], { locking: ['-lock=false', '-lock-timeout=5s'] }],
  [['-novel', '-refresh=f', '-new=x'], { other: ['-refresh=false', '-new=x', '-novel'] }],
])('sorts %j', (words, sorted) => {
  expect(read('plan', words)).toMatchObject({ other: [], ...sorted })
})

test.each([
  [['-replace=web'], 'is not an address'],
  [['-destroy='], '"" is not true or false'],
  [['-destroy=no'], '"no" is not true or false'],
  [['-destroy', 'false'], 'a word after -destroy is no flag'],
  [['-novel', 'value', '-destroy'], 'a word after -novel is no flag'],
  [['--', '-destroy'], 'is no flag'],
  [['---destroy'], 'not of the form'],
  [['-target'], '-target needs a value'],
  [['-parallelism=x'], 'is not a whole number'],
  [['-parallelism=08'], 'is not a whole number'],
  [['-lock-timeout=60'], 'is not a duration'],
  [['-destroy', '-refresh-only'], 'cannot be -refresh-only'],
  [['-help'], 'runs no command'],
])('turns away %j', (words, message) => {
  expect(() => read('plan', words)).toThrow(message)
})

describe('the environment', () => {
  const env = {
    TF_CLI_ARGS: '-var a=all',
    TF_CLI_ARGS_plan: '-var a=plan -out=x',
    TF_CLI_ARGS_apply: '-var a=apply',
    TF_CLI_ARGS_destroy: '-var a=destroy',
    TF_CLI_ARGS_test: '-var a=test',
  }

  test.each([
    ['plan', 'plan all typed', 'x'],
    ['apply', 'plan apply all typed', undefined],
    ['destroy', 'plan destroy all typed', undefined],
    ['test', 'test all typed', undefined],
  ])('gives %s the flags of: %s', (command, order, out) => {
    const variables = order.split(' ').map((source) => `-var=a=${source}`)
    expect(read(command, ['-var=a=typed'], env)).toMatchObject({ variables, out })
  })

  test.each([
    ['apply', { TF_CLI_ARGS_plan: '-destroy' }, 'TF_CLI_ARGS_plan has -destroy'],
    ['apply', { TF_CLI_ARGS_plan: '-refresh-only=1' }, 'TF_CLI_ARGS_plan has -refresh-only'],
    ['apply', { TF_CLI_ARGS_plan: '-invoke action.a.b' }, 'TF_CLI_ARGS_plan has -invoke'],
    ['apply', { TF_CLI_ARGS: '-var "a=b' }, 'TF_CLI_ARGS cannot be read: it ends inside a quote'],
    ['apply', { TF_CLI_ARGS_apply: 'saved.plan' }, 'TF_CLI_ARGS_apply cannot be read'],
    ['destroy', { TF_CLI_ARGS_destroy: '-state=x' }, 'TF_CLI_ARGS_destroy cannot hold -state'],
  ])('cannot give %s %j', (command, env, message) => {
    expect(() => read(command, [], env)).toThrow(message)
  })

  test('may say -destroy for a plan if the step means it too, or has a reviewed one', () => {
    const env = { TF_CLI_ARGS_plan: '-destroy' }
    const modes = [
      read('destroy', [], env),
      read('apply', ['-destroy'], env),
      read('apply', [], env, true),
    ]
    expect(modes.map(({ mode }) => mode)).toEqual(['destroy', 'destroy', 'destroy'])
  })

  test.each([
    ['apply', false],
    ['apply', true],
    ['destroy', false],
  ])("does not let a plan's flags unlock %s (reviewed: %s)", (command, isReviewed) => {
    const env = { TF_CLI_ARGS_plan: '--lock=0 -lock-timeout=5s -backup=-' }
    expect(read(command, [], env, isReviewed)).toMatchObject({
      locking: ['-lock-timeout=5s'],
      applying: [],
      warnings: [expect.stringContaining('-lock=false in TF_CLI_ARGS_plan is not used')],
    })
  })

  test('leaves -lock=false to a plan, and to a step that asks for it', () => {
    const env = { TF_CLI_ARGS_plan: '-lock=false' }
    const unlocked = { locking: ['-lock=false'], warnings: [] }
    expect([read('plan', [], env), read('apply', ['-lock=false'], env)]).toMatchObject([
      unlocked,
      unlocked,
    ])
  })

  test("warns of a plan's targets and replacements only where they change the run", () => {
    const words = ['-target=a.b', '-replace=a.b']
    const env = { TF_CLI_ARGS_plan: words.join(' ') }
    expect(read('apply', [], env)).toMatchObject({
      scope: ['-target=a.b'],
      replace: ['a.b'],
      warnings: [expect.stringContaining('-target=a.b -replace=a.b in TF_CLI_ARGS_plan is used')],
    })
    const others = [read('plan', [], env), read('apply', words, env), read('apply', [], env, true)]
    expect(others.flatMap(({ warnings }) => warnings)).toEqual([])
  })

  test("does not widen a destroy by a plan's targets", () => {
    const env = { TF_CLI_ARGS_plan: '-target=a.b -replace=a.b', TF_CLI_ARGS_destroy: '-target=c.d' }
    expect(read('destroy', [], env)).toMatchObject({
      scope: ['-target=c.d'],
      replace: [],
      warnings: [
        expect.stringContaining('-target=a.b -replace=a.b in TF_CLI_ARGS_plan is not used'),
      ],
    })
  })
})

test.each([
  [String.raw`a"b c"'d\e'\ f ''`, [String.raw`ab cd\e f`, '']],
  [String.raw`"a\$b\"" #c`, ['a$b"', '#c']],
  ['a\r\n\tb; c', ['a', 'b']],
  ['a 2>b', ['a']],
])('splits %j as Terraform does', (text, words) => {
  expect(splitWords(text)).toEqual(words)
})

test.each(["'a", 'a\\', 'a=(b)', 'a=`b`', String.raw`"a\n"`])('does not split %j', (text) => {
  expect(() => splitWords(text)).toThrow(/quote/)
})

test('every spelling, from every source, means what it was made from', () => {
  const property = fc.property(invocations, ({ command, words, env, meaning }) => {
    if (!meaning) return expect(() => read(command, words, env)).toThrow()
    const { mode, scope, variables } = read(command, words, env)
    const targets = [...new Set(scope.map((flag) => flag.at(-1)))].sort()
    return expect({ mode, targets, value: variables.at(-1)?.slice('-var=v='.length) }).toEqual(
      meaning,
    )
  })
  fc.assert(property, { seed: Number(process.env.PROPERTY_SEED ?? 1), numRuns: 3000 })
})
