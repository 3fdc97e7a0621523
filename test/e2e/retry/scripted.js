// A scripted type that tf-recover knows nothing of, unless a test gives it a record.
import { createScriptedStack } from '../../lab/index.js'

export const APPLY = { command: 'apply', 'recovery-timeout': '8s', rules: 'rules.yml' }

export const thing = (name, more = '') =>
  `resource "lab_thing" "${name}" {\n name = "${name}"\n ${more}\n}\n`

/** `record` has the fields of an entry under `types`, in YAML's flow style. */
export const rulesWith = (record) =>
  `version: 1\n${record ? `types:\n  - { type: lab_thing, ${record} }\n` : ''}`

export function stackOf(main, script, record) {
  const files = { 'main.tf': main, '../rules.yml': rulesWith(record) }
  return createScriptedStack({ script, files })
}

/** The error of a create that has left its object in state. */
export const leaving = (state, message) => Object.assign(new Error(message), { state })
