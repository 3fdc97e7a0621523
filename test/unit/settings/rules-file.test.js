import fs from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { createClassifier } from '../../../src/diagnose/classify.js'
import { advice } from '../../../src/messages/advice.js'
import { loadRulesFile, loadUserRules } from '../../../src/settings/rules-file.js'
import { UserError } from '../../../src/support/errors.js'
import { error } from '../diagnose/support/cases.js'

let root
beforeEach(() => {
  root = fs.mkdtempSync(path.join(tmpdir(), 'tf-recover-rules-'))
  fs.mkdirSync(path.join(root, '.github'))
})
afterEach(() => fs.rmSync(root, { recursive: true }))

function load(content) {
  fs.writeFileSync(path.join(root, '.github/tf-recover.yml'), content)
  return loadUserRules({ root })
}
const oneRule = (...lines) => `version: 1\nrules:\n  - ${lines.join('\n    ')}\n`
const classifier = async (...lines) => createClassifier(await load(oneRule(...lines)))
const COLD = oneRule('id: cold', 'class: not-ready', 'contains: Kiln (gas) is cold')

test('the default file is optional, but a named one is not', async () => {
  expect(await loadUserRules({ root })).toEqual([])
  await expect(loadUserRules({ root, rules: 'mine.yml' })).rejects.toThrow(
    /mine\.yml does not exist/,
  )
  await expect(loadUserRules({ root, rules: '.github' })).rejects.toThrow(UserError)
})

test.each(['', '# nothing yet\n', 'version: 1\nrules:\n'])('%j has no rules', async (text) => {
  expect(await load(text)).toEqual([])
})

test.each([
  ['UTF-8', COLD],
  ['a byte-order mark and CRLF', `\uFEFF${COLD.replaceAll('\n', '\r\n')}`],
  ['CR', COLD.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\uFEFF${COLD}`, 'utf16le')],
])('a file in %s matches across case and line breaks', async (_, content) => {
  const classify = createClassifier(await load(content))
  expect(classify(error('firing', 'the kiln (gas)\nis cold'))).toMatchObject({
    class: 'not-ready',
    rule: 'cold',
  })
})

test('a file in UTF-16 with no mark is refused by name', async () => {
  await expect(load(Buffer.from(COLD, 'utf16le'))).rejects.toThrow('no byte order mark')
})

test('a rule comes before the built-in ones, which still apply to the rest', async () => {
  const classify = await classifier(
    'class: not-ready',
    "message: 'AccessDenied.*kms'",
    'advice: Wait.',
  )
  expect(classify(error('AccessDenied on kms'))).toMatchObject({
    rule: 'user-1',
    advice: advice('by-rule', 'Wait.'),
  })
  expect(classify(error('AccessDenied on s3')).rule).toBe('permission-denied')
})

test.each([
  ['contains', 'NFD', 'NFC'],
  ['contains', 'NFC', 'NFD'],
  ['message', 'NFD', 'NFC'],
])(
  '%s saved as %s matches an error in %s, but not one with no accent',
  async (key, saved, said) => {
    const classify = await classifier('class: transient', `${key}: four gelé`.normalize(saved))
    expect(classify(error('Le four gelé'.normalize(said))).rule).toBe('user-1')
    expect(classify(error('Le four gele')).class).toBe('unknown')
  },
)

test('no rule can make unsaved state look like a blip', async () => {
  const classify = await classifier('class: transient', 'contains: proxy hiccup')
  expect(classify(error('Failed to save state', 'proxy hiccup')).class).toBe('state-unsaved')
})

test('resource-type narrows a rule, with or without an address', async () => {
  const classify = await classifier('class: transient', 'contains: boom', 'resource-type: acme_*')
  expect(classify(error('boom', '', 'module.m["a.b"].acme_kiln.x')).class).toBe('transient')
  expect(classify(error('boom'), { resourceType: 'acme_kiln' }).class).toBe('transient')
  expect(classify(error('boom', '', 'other_acme_kiln.x')).class).toBe('unknown')
  expect(classify(error('boom')).class).toBe('unknown')
})

test('address narrows a rule to a resource or a module and what it holds', async () => {
  const classify = await classifier('class: transient', 'contains: boom', 'address: module.app')
  const classes = ['module.app.a.b', 'module.app[0].a.b', 'module.apple.a.b', undefined].map(
    (address) => classify(error('boom', '', address)).class,
  )
  expect(classes).toEqual(['transient', 'transient', 'unknown', 'unknown'])
})

test('a pattern that would hang a backtracking engine just fails to match', async () => {
  const classify = await classifier('class: transient', "message: '^(a+)+$'")
  expect(classify(error(`${'a'.repeat(5000)}!`)).class).toBe('unknown')
})

test.each([
  [
    oneRule('contains: x', 'class: flaky'),
    /:4: `class` is "flaky"; it must be one of pending-deletion, /,
  ],
  [oneRule('contains: x'), /:3: `class` is missing/],
  [oneRule('class: transient'), /:3: this rule needs either `message` or `contains`/],
  [
    oneRule('class: transient', 'contains: x', 'adress: a.b'),
    /:5: unknown key `adress`; use id, class, /,
  ],
  [oneRule('class: transient', "message: '(x'"), /:4: `message` is not an RE2 regular expression/],
  [oneRule('class: transient', "message: ''"), /:4: `message` must not be empty/],
  [oneRule('class: transient', 'contains: 503'), /:4: `contains` must be text; put it in quotes/],
  [oneRule('class: transient', 'contains: a: b'), /:4: not valid YAML/],
  [oneRule('class: transient', 'contains: *x'), /:4: not valid YAML/],
  [`${COLD}  - { id: cold, class: transient, contains: x }`, /:6: the id cold is used twice/],
  [
    oneRule('id: helm-name-in-use', 'class: transient', 'contains: x'),
    /:3: the id helm-name-in-use belongs to a built-in rule/,
  ],
  ['rules: []', /:1: `version` is missing; it must be 1/],
  ['# new\nversion: 2\nfuture: true', /:2: this file is version 2.*Upgrade tf-recover/],
  ['- class: transient', /:1: the file must be a mapping/],
])('a mistake is reported with its line: %j', async (text, message) => {
  const failure = await load(text).catch((thrown) => thrown)
  expect(failure).toBeInstanceOf(UserError)
  expect(failure.message).toMatch(new RegExp(`^\\.github/tf-recover\\.yml${message.source}`))
})

describe('readiness', () => {
  const KILN = ['type: acme_kiln', 'attribute: phase', 'ready: [Hot]', 'failed: [Cracked]']
  const section = (lines) => `readiness:\n  - ${lines.join('\n    ')}\n`
  const oneEntry = (lines) => `version: 1\n${section(lines)}`

  test('is empty with no file, and in a file that has only rules', async () => {
    expect(await loadRulesFile({ root })).toEqual({ rules: [], records: [] })
    await load(COLD)
    expect(await loadRulesFile({ root })).toMatchObject({ rules: [{ id: 'cold' }], records: [] })
  })

  test.each([
    ['alone', oneEntry(KILN), 0],
    ['beside rules', COLD + section(KILN), 1],
  ])('loads %s', async (_, text, count) => {
    expect(await load(text)).toHaveLength(count)
    expect((await loadRulesFile({ root })).records).toMatchObject([
      {
        record: {
          status: { attribute: 'phase', ready: ['Hot'], failed: ['Cracked'], deleting: [] },
        },
      },
    ])
  })

  test('the example in the docs loads', async () => {
    const page = fs.readFileSync(new URL('../../../docs/rules.md', import.meta.url), 'utf8')
    await load(/```yaml\n(version: 1\nreadiness:[^`]+)/.exec(page)[1])
    expect((await loadRulesFile({ root })).records).toHaveLength(1)
  })

  test.each([
    [KILN.with(0, 'type: acme_kiln.big'), /:3: `type` must be a resource type/],
    [KILN.toSpliced(1, 1), /:3: `attribute` is missing$/],
    [KILN.with(1, 'attribute: a..b'), /:4: `attribute` must be a name or a path/],
    [KILN.with(2, 'ready: Hot'), /:5: `ready` must be a list/],
    [KILN.with(2, 'ready: []'), /:5: `ready` must list at least one value/],
    [KILN.with(2, 'ready:'), /:5: `ready` has no value/],
    [KILN.with(2, "ready: ['']"), /:5: each value of `ready` must not be empty/],
    [KILN.with(2, 'ready:\n      - Hot\n      - a: b'), /:7: each value of `ready` must be text/],
    [KILN.slice(0, 3), /:3: `failed` is missing$/],
    [[...KILN, 'deleting: [hot]'], /:7: hot is under both `ready` and `deleting`/],
    [
      [...KILN, 'gone: [x]'],
      /:7: unknown key `gone`; use type, attribute, ready, failed, deleting$/,
    ],
    [['acme_kiln'], /:3: this entry must be a mapping/],
    [[...KILN.slice(0, 3), `failed: []\n  - { ${KILN.join(', ')} }`], /:7: .* is listed twice/],
  ])('a mistake is reported with its line: %j', async (lines, message) => {
    const failure = await load(oneEntry(lines)).catch((thrown) => thrown)
    expect(failure).toBeInstanceOf(UserError)
    expect(failure.message).toMatch(message)
  })
})

test.each([
  ['ΟΔΟΣ', 'η οδοσήμανση'],
  ['kelvin', '5 \u212Aelvin'],
  ['Caf\u00e9', 'CAFE\u0301 closed'],
])('`contains: %s` is found in %s', async (part, text) => {
  const [{ message }] = await load(oneRule('class: transient', `contains: ${part}`))
  expect([text, 'another', text].map((one) => message.test(one))).toEqual([true, false, true])
})

describe('aliases and limits', () => {
  const ANCHORED = oneRule('&rule { class: &class transient, contains: &text boom }')
  const repeated = (count, piece) => Array.from({ length: count }, (_, n) => piece(n)).join('')
  const laughs = (of) =>
    `a0: &a0 { x: y }\n${repeated(30, (n) => `a${n + 1}: &a${n + 1} ${of(`*a${n}, `.repeat(9))}\n`)}`

  test.each([
    ['a value', 150, '{ class: *class, contains: *text }'],
    ['a merge', 150, '{ <<: *rule, reason: why }'],
    ['a whole rule', 8000, '*rule'],
  ])('%s can be used %d times', async (_, count, rule) => {
    const rules = await load(ANCHORED + `  - ${rule}\n`.repeat(count))
    expect(rules).toHaveLength(count + 1)
    expect(rules.at(-1).class).toBe('transient')
    expect(rules.at(-1).message.test('boom')).toBe(true)
  })

  test('an anchor that is defined again has its latest value', async () => {
    const more = '  - { class: &class permanent, contains: a }\n  - { class: *class, contains: b }'
    expect((await load(ANCHORED + more)).at(-1).class).toBe('permanent')
  })

  test.each([
    ['10,000 aliases', ANCHORED + '  - *rule\n'.repeat(10_000), /:8004: .* 8,000 aliases at most/],
    ['lists that multiply', laughs((uses) => `[${uses}]`), /8,000 aliases at most/],
    ['merges that multiply', laughs((uses) => `{ <<: [${uses}] }`), /8,000 aliases at most/],
    [
      'a long text, many times',
      `a: &a ${'x'.repeat(100_000)}\nb: [${'*a, '.repeat(200)}]`,
      /:2: .* 10 MB at most, with its aliases written out/,
    ],
    ['a cycle', oneRule('&a { class: *a }'), /:3: the alias \*a is inside the value/],
    ['a merge of itself', oneRule('&a { <<: *a }'), /:3: the alias \*a is inside the value/],
    ['11 MB', `# ${'x'.repeat(11e6)}`, /: a rules file may be 10 MB at most$/],
    ['millions of tokens', `[${'[],'.repeat(1e6)}]`, /2,000,000 YAML tokens at most/],
    [
      '20,001 regular expressions',
      `version: 1\nrules:\n${'- { class: transient, message: a }\n'.repeat(20_001)}`,
      /:20003: .* 20,000 regular expressions at most/,
    ],
    [
      'a regular expression of over a million characters',
      oneRule('class: transient', `message: ${'a'.repeat(1_000_001)}`),
      /:4: .* 1,000,000 characters at most/,
    ],
    [
      'repeats that come to as many',
      oneRule('class: transient', `message: ${'a{1000}'.repeat(1001)}`),
      /:4: .* 1,000,000 characters at most/,
    ],
    ['deep nesting', '['.repeat(20_000) + ']'.repeat(20_000), /not valid YAML/],
    ['a repeated key', `${COLD}    class: transient`, /:6: .* keys must be unique/],
    ['many mistakes', `version: 1\n${repeated(50, (n) => `k${n}: 1\n`)}`, /`k19`.*\nand 30 more$/],
  ])('a file with %s is refused', async (_, text, message) => {
    const failure = await load(text).catch((thrown) => thrown)
    expect(failure).toBeInstanceOf(UserError)
    expect(failure.message).toMatch(message)
  })
})

describe('types', () => {
  const oneEntry = (...lines) =>
    `version: 1\ntypes:\n  - ${['type: acme_kiln', ...lines].join('\n    ')}\n`

  test('the example in the docs gives its record', async () => {
    const page = fs.readFileSync(new URL('../../../docs/retries.md', import.meta.url), 'utf8')
    await load(/```yaml\n(version: 1\ntypes:[^`]+)/.exec(page)[1])
    expect((await loadRulesFile({ root })).records[0].record).toEqual({
      naming: 'unique',
      importId: '{region}/{name}',
      isWhole: true,
      isReadyAtOnce: false,
      isStatusGiven: true,
      lateSteps: [{ argument: 'glaze', startsWith: 'salt', does: 'fire the glaze' }],
      status: { attribute: 'phase', ready: ['Hot'], failed: ['Cracked'], deleting: [] },
    })
  })

  test.each([
    ['naming: once', /:4: `naming` is "once"; it must be one of unique, put, generated$/],
    ['whole: yes', /:4: `whole` must be true or false$/],
    ['ready: true', /:4: unknown key `ready`; use type, naming, import-id, ready-at-once, /],
    ['import-id: {name}', /:4: `import-id` must be text; put it in quotes$/],
    ['import-id: name', /:4: `import-id` must have an argument in braces/],
    ["import-id: '{name'", /:4: `import-id` has a brace with no partner/],
    ["import-id: '${name}'", /:4: `import-id` takes an argument as \{name\}/],
    ["import-id: '{spec[0].name}'", /:4: `import-id` has \{spec\[0\].name\}; braces must hold/],
    ["import-id: '{name:upper}'", /:4: `import-id` has \{name:upper\}/],
    ["import-id: '{name}[0]'", /:4: `import-id` may use square brackets only/],
    ['late-steps:\n      - argument: glaze', /:5: `does` is missing$/],
    ['late-steps:\n      - glaze', /:5: this step must be a mapping/],
    ['late-steps: [{ does: a, starts-with: b }]', /:4: this step needs an `argument`/],
    ['late-steps: [{ does: a, if: b }]', /:4: unknown key `if`; use argument, starts-with, does$/],
    ['status:\n      attribute: a\n      ready: [x]\n      failed: [X]', /:7: X is under both/],
    [
      'status: { attribute: a, ready: [x], failed: [] }\n    ready-at-once: true',
      /:5: give either/,
    ],
    ['whole: true\n  - type: acme_kiln', /:5: the type acme_kiln is listed twice$/],
  ])('a mistake is reported with its line: %j', async (lines, message) => {
    const failure = await load(oneEntry(lines)).catch((thrown) => thrown)
    expect(failure).toBeInstanceOf(UserError)
    expect(failure.message).toMatch(message)
  })
})
