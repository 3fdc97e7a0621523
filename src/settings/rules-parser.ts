import { RE2JS } from 're2js'
import { z } from 'zod'
import { oneLine } from '../diagnose/message.js'
import type { Matcher, UserRule } from '../diagnose/rule.js'
import { isBuiltIn } from '../diagnose/rules/index.js'
import type { ReadinessRule } from '../platforms/readiness-rule.js'
import { messageOf, UserError } from '../support/errors.js'
import { LIMITS } from './rules-limits.js'
import {
  RULES_VERSION,
  rulesFile,
  SECTION_KEYS,
  type ReadinessEntry,
  type RuleEntry,
} from './rules-schema.js'
import { readYaml, type Path, type Yaml } from './rules-yaml.js'

const LONGEST_MISTAKE = 500

export interface RulesFile {
  rules: UserRule[]
  readiness: ReadinessRule[]
}

/** Reads the text of a rules file. Every mistake is reported with its line in `file`. */
export function parseRulesFile(text: string, file: string): RulesFile {
  const { data, at } = readYaml(text, file)
  if (data === null) return { rules: [], readiness: [] }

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
    readiness: compileReadiness(parsed.data.readiness ?? [], at),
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

function compileReadiness(entries: ReadinessEntry[], at: Yaml['at']): ReadinessRule[] {
  const types = new Set<string>()
  return entries.map((entry, index) => {
    const mistake = (path: Path, what: string) =>
      new UserError(`${at(['readiness', index, ...path])}: ${what.slice(0, LONGEST_MISTAKE)}`)
    const { type, attribute } = entry
    if (types.has(type)) throw mistake(['type'], `the type ${type} is listed twice`)
    types.add(type)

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
    return {
      type: matcher(`^${wildcard(type)}$`),
      attribute,
      ready: valuesOf('ready'),
      failed: valuesOf('failed'),
      deleting: valuesOf('deleting'),
    }
  })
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

function subjectOf(path: Path): string {
  const [section, , key, item] = path
  if (section === undefined) return 'the file'
  if (path.length === 2) return section === 'rules' ? 'this rule' : 'this entry'
  return `${item === undefined ? '' : 'each value of '}\`${String(key ?? section)}\``
}

function describe(issue: z.core.$ZodIssue): [Path, string][] {
  const { path } = issue
  const subject = subjectOf(path)
  switch (issue.code) {
    case 'unrecognized_keys': {
      const section = path[0] === 'readiness' ? SECTION_KEYS.readiness : SECTION_KEYS.rules
      const known = (path.length > 0 ? section : Object.keys(rulesFile.shape)).join(', ')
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
      const kinds: Record<string, string> = { array: 'a list', string: 'text; put it in quotes' }
      return [
        [path, `${subject} must be ${kinds[issue.expected] ?? 'a mapping of keys to values'}`],
      ]
    }
    default:
      return [[path, `${subject} ${issue.message}`]]
  }
}
