import { join } from 'node:path'
import { ESLint } from 'eslint'
import tseslint from 'typescript-eslint'
import config from '../../eslint.config.js'

const eslint = new ESLint({
  cwd: join(import.meta.dirname, '../..'),
  overrideConfigFile: true,
  // These rules need no types, which take long to work out.
  overrideConfig: [...config, tseslint.configs.disableTypeChecked],
})

const [TYPES, IMPORTS] = ['no-restricted-syntax', 'no-restricted-imports']
const WORDING = TYPES

const [CYCLES, WRITES] = ['local/no-cycles', 'no-restricted-properties']
const writing = (method) => `export const write = (run: never) => run.${method}`

test.each([
  ['engine/decide.ts', "export const type = 'helm_release'", [TYPES]],
  ['secrets/diff.ts', 'export const sign = /\\bkubernetes_manifest/', [TYPES]],
  [
    'policy/decide.ts',
    'export const copies = { terraform_data: `aws_${String(1)}` }',
    [TYPES, TYPES],
  ],
  ['platforms/helm/traits.ts', "export const type = 'helm_release'", []],
  ['diagnose/rules/helm.ts', "export const type = 'helm_release'", []],
  ['engine/decide.ts', "import '../platforms/helm/traits.js'", [IMPORTS]],
  ['engine/decide.ts', `export const text = 'Raise "max-stages".'`, [WORDING]],
  ['platforms/helm/traits.ts', 'export const text = `Set "unlock: ${String(1)}".`', [WORDING]],
  ['diagnose/rules/helm.ts', "export const text = 'Add it to `adopt`.'", [WORDING]],
  ['messages/steps.ts', "export const yaml = 'stale-plan: resume'", [WORDING]],
  ['messages/steps.ts', "export const text = 'Add this input.'", [WORDING]],
  ['diagnose/rules/helm.ts', "export const text = 'Raise its `timeout`.'", []],
  ['policy/decide.ts', "import 'node:fs'", [IMPORTS]],
  ['engine/contract/guard.ts', "import 'node:fs'", [IMPORTS]],
  ['engine/run/job.ts', "export type { Run } from './connect.js'", [CYCLES]],
  ['engine/run/job.ts', "export const connect = import('./connect.js')", [CYCLES]],
  // That file imports nothing of this folder, but others in its own folder do.
  ['engine/observe/attachments.ts', "import '../act/confirm.js'", [CYCLES]],
  ['engine/act/confirm.ts', "import '../observe/attachments.js'", []],
  ['engine/run/job.ts', writing('stack.state.writeEntries'), [WRITES]],
  ['engine/act/round.ts', writing('stack.state.pushUnsaved'), [WRITES]],
  ['engine/observe/observer.ts', writing('platforms.patch'), [WRITES]],
  ['engine/act/state-writer.ts', writing('stack.state.writeEntries'), []],
])('in %s, %s breaks %j', async (file, code, rules) => {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${file}` })

  expect(messages.map(({ ruleId }) => ruleId)).toEqual(rules)
})
