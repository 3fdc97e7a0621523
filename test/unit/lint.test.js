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

test.each([
  ['engine/loop.ts', "export const type = 'helm_release'", [TYPES]],
  ['secrets/diff.ts', 'export const sign = /\\bkubernetes_manifest/', [TYPES]],
  [
    'policy/decide.ts',
    'export const copies = { terraform_data: `aws_${String(1)}` }',
    [TYPES, TYPES],
  ],
  ['platforms/helm/traits.ts', "export const type = 'helm_release'", []],
  ['diagnose/rules/helm.ts', "export const type = 'helm_release'", []],
  ['engine/loop.ts', "import '../platforms/helm/traits.js'", [IMPORTS]],
  ['policy/decide.ts', "import 'node:fs'", [IMPORTS]],
  ['engine/halt.ts', "export type { ApplyLoop } from './loop.js'", ['local/no-cycles']],
  ['engine/halt.ts', "export const loop = import('./loop.js')", ['local/no-cycles']],
])('in %s, %s breaks %j', async (file, code, rules) => {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${file}` })

  expect(messages.map(({ ruleId }) => ruleId)).toEqual(rules)
})
