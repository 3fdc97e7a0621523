// Compiles records/*.yml, so that a run parses no YAML for them. records/README.md has the format.
import fs from 'node:fs'
import { omitBy, pickBy } from 'es-toolkit/object'
import { parse } from 'yaml'
import { z } from 'zod'

const FOLDER = new URL('../../records/', import.meta.url)

/** What only a built-in entry may have. All else is left for the parser of rules files. */
const builtInEntry = z.looseObject({
  'named-by': z.array(z.string()).optional(),
  'put-with': z.string().optional(),
  'filled-in': z.array(z.string()).optional(),
  'done-by-update': z.array(z.string()).optional(),
  'status-misleading': z.boolean().optional(),
  status: z.looseObject({ gone: z.array(z.string()).optional() }).optional(),
})

/** The entry of each type in a list of `types`, with the keys of the group that it is in. */
function entriesIn(list, shared = {}) {
  return list.flatMap((item) => {
    const { types, ...own } = typeof item === 'string' ? { type: item } : item
    return types ? entriesIn(types, { ...shared, ...own }) : { ...shared, ...own }
  })
}

/** A field that is there but undefined takes that of a wildcard's record away. */
function recordOf(entry, file, parseRulesFile) {
  const {
    'named-by': namedBy,
    'put-with': isPutWith,
    'filled-in': filledIn,
    'done-by-update': doneByUpdate = [],
    'status-misleading': isStatusMisleading,
    status: { gone, ...status } = {},
    naming,
    ...common
  } = builtInEntry.parse(entry)
  const asUsers = { ...common, naming: naming ?? undefined, status: entry.status && status }
  const text = JSON.stringify({ version: 1, types: [asUsers] })
  const [{ record }] = parseRulesFile(text, `${entry.type} in ${file}`).records
  return {
    ...record,
    ...omitBy({ namedBy, isPutWith, filledIn, isStatusMisleading }, (value) => value === undefined),
    ...(record.lateSteps && {
      lateSteps: record.lateSteps.map((step) =>
        doneByUpdate.includes(step.argument) ? { ...step, isDoneByUpdate: true } : step,
      ),
    }),
    ...(naming === null && { naming: undefined }),
    ...(record.status && {
      status: pickBy({ ...record.status, gone }, (value) => value?.length > 0),
      isStatusGiven: undefined,
      isReadyAtOnce: undefined,
    }),
  }
}

/** Each type or wildcard in the text of one file, with its record. Throws at a mistake. */
export function recordsIn(text, file, parseRulesFile) {
  const entries = entriesIn(parse(text).types)
  return entries.map((entry) => [entry.type, recordOf(entry, file, parseRulesFile)])
}

/** The same for all files. */
export function readRecords(parseRulesFile) {
  const names = fs.readdirSync(FOLDER).filter((name) => name.endsWith('.yml'))
  return names.sort().flatMap((name) => {
    const text = fs.readFileSync(new URL(name, FOLDER), 'utf8')
    return recordsIn(text, `records/${name}`, parseRulesFile)
  })
}

export default async function generate(load) {
  const { parseRulesFile } = await load('src/settings/rules-parser.ts')
  const all = readRecords(parseRulesFile)
  const wildcards = all
    .filter(([type]) => type.includes('*'))
    .map(([type, record]) => [new RegExp(`^${type.replaceAll('*', '.*')}$`), record])

  // Types with the same record share a line.
  const typesByRecord = new Map()
  for (const [type, own] of all.filter(([type]) => !type.includes('*'))) {
    const [, defaults] = wildcards.find(([pattern]) => pattern.test(type)) ?? []
    const record = JSON.stringify({ ...defaults, ...own })
    typesByRecord.set(record, [...(typesByRecord.get(record) ?? []), type])
  }

  const groups = [...typesByRecord].map(([record, types]) => `["${types.join(' ')}",${record}]`)
  const patterns = wildcards.map(([pattern, record]) => `[${pattern},${JSON.stringify(record)}]`)
  const text = groups.join(',\n').replace(/\\|`|\$\{/g, '\\$&')
  const lines = [
    '// Made from the YAML files of this folder by `npm run generate`.',
    `export const wildcards = [${patterns.join()}]`,
    // Node loads one text, and parses it as JSON, sooner than it compiles the same literals.
    `export const groups = () => JSON.parse(\`[\n${text}\n]\`)`,
  ]
  return { 'records/compiled.js': lines.join('\n\n') }
}
