import { readFileSync } from 'node:fs'
import js from '@eslint/js'
import { defineConfig } from 'eslint/config'
import globals from 'globals'
import tseslint from 'typescript-eslint'
import { parse } from 'yaml'
import noCycles from './scripts/eslint-no-cycles.js'

/** Each of these folders of src/ may import those before it. */
const CORE = [
  ...['support', 'messages', 'diagnose', 'terraform', 'platforms', 'settings', 'journal', 'policy'],
  ...['record', 'secrets', 'runtime', 'engine', 'suite', 'terragrunt'],
]

/** Each folder, and the other folders that it may import. */
const LAYERS = {
  ...Object.fromEntries(CORE.map((layer, index) => [layer, CORE.slice(0, index)])),
  report: ['support', 'messages', 'diagnose', 'terraform', 'settings', 'record', 'runtime'],
  'plan-store': [...CORE.slice(0, CORE.indexOf('engine')), 'report'],
}

/** How the names of resource types, and the sources of providers, begin. */
const RESOURCE_TYPE =
  '/(^|[^\\w]|\\\\b)((kubernetes|kubectl|helm|ibm|aws|awscc|google|azurerm|azuread|azapi|vault)_|terraform_data|null_resource|hashicorp.(?!setup-)[a-z])/'

const { inputs } = parse(readFileSync(new URL('action.yml', import.meta.url), 'utf8'))
const INPUT = `(${Object.keys(inputs).join('|')})`

/** What only a workflow calls so. Between backticks, three of the names are also commands. */
const ACTION_WORDING = [
  `"${INPUT}("(?! output)|: )`,
  `\`(?!(init|run|timeout)\`)${INPUT}(\`|: )`,
  `^${INPUT}: `,
  '"unsaved-state"',
  '[Tt]h(is|ese) inputs?\\b',
].join('|')

const NO_ACTION_WORDING = ['Literal[value', 'TemplateElement[value.cooked'].map((node) => ({
  selector: `${node}=/${ACTION_WORDING}/]`,
  message: 'The CLI has flags. Use input, term or withInputs of messages/.',
}))

/** Each method that writes, and the one file that may call it. */
const WRITERS = {
  writeEntries: 'src/engine/act/state-writer.ts',
  pushUnsaved: 'src/engine/backend/push.ts',
  patch: 'src/engine/act/execute.ts',
}

function forbiddenProperties(...allowed) {
  const timeout = {
    object: 'AbortSignal',
    property: 'timeout',
    message: 'Use timeLimit of support/signals.ts.',
  }
  const writes = Object.entries(WRITERS)
    .filter(([property]) => !allowed.includes(property))
    .map(([property, file]) => ({ property, message: `Only ${file} may call it.` }))
  return { 'no-restricted-properties': ['error', timeout, ...writes] }
}

function forbiddenImports(
  layer,
  allowed,
  isPure = ['messages', 'diagnose', 'policy'].includes(layer),
) {
  const others = Object.keys(LAYERS).filter((name) => name !== layer && !allowed.includes(name))
  // terraform/ has a cli/ of its own.
  const outer = layer === 'terraform' ? others : [...others, 'cli']
  const patterns = [
    {
      regex: `^(\\.\\./)+((${outer.join('|')})/|(action|post|step|cli|main|run)\\.js$)`,
      message: `${layer}/ may import only: ${allowed.join(', ') || 'libraries'}.`,
    },
  ]
  if (layer !== 'platforms') {
    patterns.push({
      regex: '/platforms/((?!records/[^/]+$).+/|inspectors|poller)',
      message: 'A platform is reached only through platforms.ts, traits.ts and records/.',
    })
  }
  if (layer !== 'report') {
    patterns.push({
      regex: '^(@actions/(?!exec$)|@octokit/)',
      message: 'Only the entry points and report/ know of GitHub.',
    })
  }
  if (isPure) {
    patterns.push({
      regex: '^(node:(fs|child_process|net|https?)|@actions/)',
      message: 'This folder does no I/O.',
    })
  }
  return patterns
}

export default defineConfig(
  { ignores: ['dist', 'coverage'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: globals.jest } },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { local: { rules: { 'no-cycles': noCycles } } },
    rules: {
      'local/no-cycles': 'error',
      ...forbiddenProperties(),
      'no-restricted-syntax': ['error', ...NO_ACTION_WORDING],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/platforms/**', 'src/diagnose/rules/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...NO_ACTION_WORDING,
        ...['Literal[raw', 'TemplateElement[value.raw', 'Identifier[name'].map((node) => ({
          selector: `${node}=${RESOURCE_TYPE}]`,
          message: "Only platforms/ and diagnose/rules/ name a provider's resource types.",
        })),
      ],
    },
  },
  Object.entries(WRITERS).map(([method, file]) => ({
    files: [file],
    rules: forbiddenProperties(method),
  })),
  { files: ['src/platforms/**/*.ts'], rules: forbiddenProperties('patch') },
  Object.entries(LAYERS).map(([layer, allowed]) => ({
    files: [`src/${layer}/**/*.ts`],
    rules: { 'no-restricted-imports': ['error', { patterns: forbiddenImports(layer, allowed) }] },
  })),
  {
    files: ['src/engine/contract/**/*.ts'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: forbiddenImports('engine', LAYERS.engine, true) },
      ],
    },
  },
)
