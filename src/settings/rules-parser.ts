import { RE2JS } from 're2js'
import { z } from 'zod'
import { oneLine } from '../diagnose/message.js'
import type { Matcher, UserRule } from '../diagnose/rule.js'
import { isBuiltIn } from '../diagnose/rules/index.js'
import type { TypeRecord, UserRecord } from '../platforms/records/record.js'
import { messageOf, UserError } from '../support/errors.js'
import { LIMITS } from './rules-limits.js'
import {
  KEYS_UNDER,
  RULES_VERSION,
  rulesFile,
  type RuleEntry,
  type StatusEntry,
  type TypeEntry,
} from './rules-schema.js'
import { readYaml, type Path, type Yaml } from './rules-yaml.js'

const LONGEST_MISTAKE = 500

export interface RulesFile {
  rules: UserRule[]
  /** Those of `types`, then those of `readiness`. */
  records: UserRecord[]
}

/** Reads the text of a rules file. Every mistake is reported with its line in `file`. */
export function parseRulesFile(text: string, file: string): RulesFile {
  const { data, at } = readYaml(text, file)
  if (data === null) return { rules: [], records: [] }

  const newer = z.object({ version: z.number().gt(RULES_VERSION) }).safeParse(data)
  if (newer.success) {
    throw new UserError(
      `${at(['version'])}: this file is version ${newer.data.version}, and this tf-recover ` +
        `reads only version ${RULES_VERSION}. Upgrade tf-recover.`,
    )
  }
  const parsed = rulesFile.safeParse(data, { reportInput: true })
  if (!parsed.success) {
    const mistakes = parsed.error.issues.flatMap(describe)
    const shown = mistakes
      .slice(0, LIMITS.mistakesShown)
      .map(([path, what]) => `${at(path)}: ${what.slice(0, LONGEST_MISTAKE)}`)
    const rest = mistakes.length - shown.length
    throw new UserError([...shown, ...(rest > 0 ? [`and ${rest} more`] : [])].join('\n'))
  }
  return {
    rules: compileRules(parsed.data.rules ?? [], at, file),
    records: [
      ...compileRecords('types', parsed.data.types ?? [], at, recordOf),
      ...compileRecords('readiness', parsed.data.readiness ?? [], at, (entry, mistake) => ({
        ...statusOf(entry, mistake),
        isKeptWhenReady: true,
      })),
    ],
  }
}

function compileRules(entries: RuleEntry[], at: Yaml['at'], file: string): UserRule[] {
  const ids = new Set<string>()
  return entries.map((entry, index) => {
    const id = entry.id ?? `user-${index + 1}`
    if (ids.has(id)) {
      throw new UserError(`${at(['rules', index, 'id'])}: the id ${id} is used twice`)
    }
    // The engine acts on some built-in ids, so a user's rule must not pass for one.
    if (isBuiltIn(id)) {
      throw new UserError(`${at(['rules', index, 'id'])}: the id ${id} belongs to a built-in rule`)
    }
    ids.add(id)
    try {
      return compile(entry, id, file)
    } catch (error) {
      throw new UserError(
        `${at(['rules', index, 'message'])}: \`message\` is not an RE2 regular expression ` +
          `(${messageOf(error)}). For plain text, use \`contains\`.`,
      )
    }
  })
}

function compile(entry: RuleEntry, id: string, file: string): UserRule {
  const { message, contains = '', address, 'resource-type': type } = entry
  return {
    id,
    class: entry.class,
    reason: entry.reason ?? `It matches the rule ${id} in ${file}.`,
    advice: entry.advice ?? `If that is the wrong class, narrow the rule ${id} in ${file}.`,
    message: matcher(message ?? RE2JS.quote(oneLine(contains)), RE2JS.CASE_INSENSITIVE),
    resourceType: type === undefined ? undefined : matcher(`^${wildcard(type)}$`),
    address: address === undefined ? undefined : matcher(`^${wildcard(address)}(?:$|[.\\[])`),
  }
}

type Mistake = (path: Path, what: string) => UserError

function compileRecords<Entry extends { type: string }>(
  section: string,
  entries: Entry[],
  at: Yaml['at'],
  read: (entry: Entry, mistake: Mistake) => TypeRecord,
): UserRecord[] {
  const types = new Set<string>()
  return entries.map((entry, index) => {
    const mistake: Mistake = (path, what) =>
      new UserError(`${at([section, index, ...path])}: ${what.slice(0, LONGEST_MISTAKE)}`)
    const { type } = entry
    if (types.has(type)) throw mistake(['type'], `the type ${type} is listed twice`)
    types.add(type)
    return { type: matcher(`^${wildcard(type)}$`), record: read(entry, mistake) }
  })
}

function recordOf(entry: TypeEntry, mistake: Mistake): TypeRecord {
  if (entry.status && entry['ready-at-once']) {
    throw mistake(
      ['ready-at-once'],
      'give either `ready-at-once: true` or a `status`, and not both',
    )
  }
  const fields: TypeRecord = {
    naming: entry.naming,
    importId: entry['import-id'],
    isReadyAtOnce: entry['ready-at-once'],
    isWhole: entry.whole,
    isReplaceable: entry.replaceable,
    lateSteps: entry['late-steps']?.map(({ 'starts-with': startsWith, ...step }) => ({
      ...step,
      startsWith,
    })),
  }
  // A key that is left out must not hide the built-in field.
  const given = Object.entries(fields).filter(([, value]) => value !== undefined)
  const inStatus: Mistake = (path, what) => mistake(['status', ...path], what)
  return { ...Object.fromEntries(given), ...(entry.status && statusOf(entry.status, inStatus)) }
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
  const status = {
    attribute: entry.attribute,
    ready: valuesOf('ready'),
    failed: valuesOf('failed'),
    deleting: valuesOf('deleting'),
  }
  // A status must be seen, whatever the record below says.
  return { status, isStatusGiven: true, isReadyAtOnce: false }
}

/** RE2 takes linear time on any pattern, so a rule cannot hang a run. */
function matcher(pattern: string, flags = 0): Matcher {
  const compiled = RE2JS.compile(pattern, flags)
  return { test: (text) => compiled.matcher(text).find() }
}

function wildcard(pattern: string): string {
  return pattern
    .split('*')
    .map((part) => RE2JS.quote(part))
    .join('.*')
}

function lastKeyOf(path: Path): string | undefined {
  return path.findLast((step) => typeof step === 'string')
}

function subjectOf(path: Path): string {
  const key = lastKeyOf(path)
  if (key === undefined) return 'the file'
  if (key === path.at(-1)) return `\`${key}\``
  if (key === 'late-steps') return 'this step'
  if (path.length === 2) return key === 'rules' ? 'this rule' : 'this entry'
  return `each value of \`${key}\``
}

function describe(issue: z.core.$ZodIssue): [Path, string][] {
  const { path } = issue
  const subject = subjectOf(path)
  switch (issue.code) {
    case 'unrecognized_keys': {
      const known = (KEYS_UNDER[lastKeyOf(path) ?? ''] ?? Object.keys(rulesFile.shape)).join(', ')
      return issue.keys.map((name) => [[...path, name], `unknown key \`${name}\`; use ${known}`])
    }
    case 'invalid_value': {
      const found = issue.input === undefined ? 'is missing' : `is ${JSON.stringify(issue.input)}`
      const choice = issue.values.length > 1 ? 'one of ' : ''
      return [[path, `${subject} ${found}; it must be ${choice}${issue.values.join(', ')}`]]
    }
    case 'invalid_type': {
      if (issue.input === undefined) return [[path, `${subject} is missing`]]
      if (issue.input === null) return [[path, `${subject} has no value`]]
      const kinds: Record<string, string> = {
        array: 'a list',
        boolean: 'true or false',
        string: 'text; put it in quotes',
      }
      return [
        [path, `${subject} must be ${kinds[issue.expected] ?? 'a mapping of keys to values'}`],
      ]
    }
    default:
      return [[path, `${subject} ${issue.message}`]]
  }
}
