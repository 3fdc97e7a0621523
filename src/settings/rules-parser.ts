import { pickBy } from 'es-toolkit/object'
import { z } from 'zod'
import type { Matcher, UserRule } from '../diagnose/rule.js'
import { isBuiltIn } from '../diagnose/rules/index.js'
import type { TypeRecord, UserRecord } from '../platforms/records/record.js'
import { UserError } from '../support/errors.js'
import { matches } from './adopt.js'
import { LIMITS } from './rules-limits.js'
import { withMatchers } from './rules-patterns.js'
import { RULES_VERSION, rulesFile } from './rules-schema.js'
import type { RuleEntry, StatusEntry, TypeEntry } from './rules-schema.js'
import { readYaml, type YamlPath } from './rules-yaml.js'

const LONGEST_MISTAKE = 500
const KINDS: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  string: 'text; put it in quotes',
}

export interface RulesFile {
  rules: UserRule[]
  /** The records from `types`, then those from `readiness`. */
  records: UserRecord[]
}

/** A mistake at a path below the entry that is being read. */
type Mistake = (path: YamlPath, what: string) => UserError

/** Reads the text of a rules file. Every mistake is reported with its line in `file`. */
export function parseRulesFile(text: string, file: string): RulesFile {
  const { data, at } = readYaml(text, file)
  if (data === null) return { rules: [], records: [] }
  const place = (path: YamlPath, what: string) => `${at(path)}: ${what.slice(0, LONGEST_MISTAKE)}`

  const newer = z.object({ version: z.number().gt(RULES_VERSION) }).safeParse(data)
  if (newer.success) {
    throw new UserError(
      `${at(['version'])}: this file is version ${newer.data.version}, and this tf-recover ` +
        `reads only version ${RULES_VERSION}. Upgrade tf-recover.`,
    )
  }
  const parsed = rulesFile.safeParse(data, { error: wordingOf })
  if (!parsed.success) {
    const mistakes = parsed.error.issues.flatMap(describe)
    const shown = mistakes.slice(0, LIMITS.mistakesShown).map(([path, what]) => place(path, what))
    const rest = mistakes.length - shown.length
    throw new UserError([...shown, ...(rest > 0 ? [`and ${rest} more`] : [])].join('\n'))
  }

  const inEntry = (section: string, index: number): Mistake => {
    return (path, what) => new UserError(place([section, index, ...path], what))
  }
  const ids = new Set<string>()
  const matched = withMatchers(parsed.data.rules ?? [], (index, what) =>
    inEntry('rules', index)(['message'], what),
  )
  const rules = matched.map(({ entry, message }, index) => {
    const id = entry.id ?? `user-${index + 1}`
    const mistake = inEntry('rules', index)
    if (ids.has(id)) throw mistake(['id'], `the id ${id} is used twice`)
    // The engine acts on some built-in rule IDs, so a user's rule must not reuse one.
    if (isBuiltIn(id)) throw mistake(['id'], `the id ${id} belongs to a built-in rule`)
    ids.add(id)
    return ruleOf(entry, message, id, file)
  })
  const records = (['types', 'readiness'] as const).flatMap((section) => {
    const types = new Set<string>()
    return (parsed.data[section] ?? []).map((entry, index): UserRecord => {
      const mistake = inEntry(section, index)
      if (types.has(entry.type)) throw mistake(['type'], `the type ${entry.type} is listed twice`)
      types.add(entry.type)
      const record =
        'attribute' in entry
          ? { ...statusOf(entry, mistake), isKeptWhenReady: true }
          : recordOf(entry, mistake)
      return { type: wildcards(entry.type), record }
    })
  })
  return { rules, records }
}

function ruleOf(entry: RuleEntry, message: Matcher, id: string, file: string): UserRule {
  const { address, 'resource-type': type } = entry
  return {
    id,
    class: entry.class,
    reason: entry.reason ?? `It matches the rule ${id} in ${file}.`,
    advice: entry.advice ?? `If that is the wrong class, narrow the rule ${id} in ${file}.`,
    message,
    resourceType: type === undefined ? undefined : wildcards(type),
    address: address === undefined ? undefined : wildcards(address, `${address}.*`, `${address}[*`),
  }
}

function wildcards(...patterns: string[]): Matcher {
  return { test: (text) => patterns.some((pattern) => matches(pattern, text)) }
}

function recordOf(entry: TypeEntry, mistake: Mistake): TypeRecord {
  const { status, 'ready-at-once': isReadyAtOnce } = entry
  if (status && isReadyAtOnce) {
    const what = 'give either `ready-at-once: true` or a `status`, and not both'
    throw mistake(['ready-at-once'], what)
  }
  const fields: TypeRecord = {
    naming: entry.naming,
    importId: entry['import-id'],
    listedBy: entry['listed-by'],
    isReadyAtOnce,
    isWhole: entry.whole,
    isReplaceable: entry.replaceable,
    lateSteps: entry['late-steps']?.map(({ 'starts-with': startsWith, ...step }) => ({
      ...step,
      startsWith,
    })),
    ...(status && statusOf(status, (path, what) => mistake(['status', ...path], what))),
  }
  // A key that is left out must not hide the built-in field.
  return pickBy(fields, (value) => value !== undefined)
}

function statusOf(entry: StatusEntry, mistake: Mistake): TypeRecord {
  const listedUnder = new Map<string, string>()
  const valuesOf = (key: 'ready' | 'failed' | 'deleting') =>
    (entry[key] ?? []).map(String).map((value, place) => {
      const other = listedUnder.get(value.toLowerCase()) ?? key
      if (other !== key) {
        throw mistake([key, place], `${value} is under both \`${other}\` and \`${key}\``)
      }
      listedUnder.set(value.toLowerCase(), key)
      return value
    })
  const [ready, failed, deleting] = [valuesOf('ready'), valuesOf('failed'), valuesOf('deleting')]
  const status = { attribute: entry.attribute, ready, failed, deleting }
  // With a `status`, readiness must be observed, even if the built-in record is ready at once.
  return { status, isStatusGiven: true, isReadyAtOnce: false }
}

/** The message for an invalid value, where the schema does not give one. */
function wordingOf(issue: z.core.$ZodRawIssue): string | undefined {
  const { code, input, inst } = issue
  if (code === 'unrecognized_keys' && inst instanceof z.ZodObject) {
    return `use ${Object.keys(inst.shape).join(', ')}`
  }
  if (code === 'invalid_value') {
    const found = input === undefined ? 'is missing' : `is ${JSON.stringify(input)}`
    const choice = issue.values.length > 1 ? 'one of ' : ''
    return `${found}; it must be ${choice}${issue.values.join(', ')}`
  }
  if (code !== 'invalid_type') return undefined
  if (input === undefined) return 'is missing'
  if (input === null) return 'has no value'
  return `must be ${KINDS[issue.expected] ?? 'a mapping of keys to values'}`
}

function describe(issue: z.core.$ZodIssue): [YamlPath, string][] {
  const { path, message } = issue
  return issue.code === 'unrecognized_keys'
    ? issue.keys.map((name) => [[...path, name], `unknown key \`${name}\`; ${message}`])
    : [[path, `${subjectOf(path)} ${message}`]]
}

function subjectOf(path: YamlPath): string {
  const key = path.findLast((step) => typeof step === 'string')
  if (key === undefined) return 'the file'
  if (key === path.at(-1)) return `\`${key}\``
  if (key === 'late-steps') return 'this step'
  if (path.length === 2) return key === 'rules' ? 'this rule' : 'this entry'
  return `each value of \`${key}\``
}
