const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
const table = (titles, rows) => [titles, titles.map(() => '---'), ...rows].map(row).join('\n')
const code = (text) => `\`${text}\``

const MEANINGS = {
  'pending-deletion': 'An object that is still being deleted has the name.',
  'already-exists': 'An object with that name exists, and is not in state.',
  'wait-timeout': 'The provider stopped waiting for an object that may still get ready.',
  'field-conflict': 'Another field manager owns part of a Kubernetes object.',
  'write-conflict': 'Something else was changing the same object.',
  'not-ready': 'A dependency is not available yet, or something still uses the object.',
  throttled: 'The API is limiting the rate of requests.',
  transient: 'The network or the service failed briefly.',
  'needs-replan': 'A value in the plan, such as a token, is out of date.',
  'state-lock': 'Another run holds the state lock.',
  'state-unsaved': 'The infrastructure changed, but the new state did not reach the backend.',
  'stale-plan': 'The plan no longer matches the state or the configuration.',
  permanent: 'Nothing suggests that the error will pass, so a person has to act.',
  unknown: 'No rule matches the error, so it is not retried.',
}

const idOf = (rule) => code(rule.id ?? rule.rule)

function classSection(name, allSets) {
  const sets = allSets
    .map(({ title, rules }) => ({ title, rules: rules.filter((rule) => rule.class === name) }))
    .filter(({ rules }) => rules.length > 0)
  return `## ${code(name)}\n\n${name === 'permanent' ? namesIn(sets) : causesIn(sets)}`
}

function causesIn(sets) {
  const rows = sets.flatMap(({ rules }) => rules.map((rule) => [idOf(rule), rule.reason]))
  return table(['Rule', 'Cause'], rows)
}

/** For rules that lead to no recovery. The run that stops on one prints its cause. */
function namesIn(sets) {
  const lines = sets.map(({ title, rules }) => `- ${title}: ${rules.map(idOf).join(', ')}`)
  return `These errors are not retried.\n\n${lines.join('\n')}`
}

export default async function generate(load) {
  const { FAILURE_CLASSES, curedByWaiting } = await load('src/diagnose/types.ts')
  const { RULE_SETS } = await load('src/diagnose/rules/index.ts')
  const { OUTCOMES } = await load('src/diagnose/rules/outcomes.ts')
  const classes = FAILURE_CLASSES.map((name) => [
    code(name),
    MEANINGS[name],
    curedByWaiting(name) ? 'yes' : 'no',
  ])
  const sets = [...RULE_SETS, { title: 'From what the run has done', rules: OUTCOMES }]
  const sections = FAILURE_CLASSES.map((name) => classSection(name, sets))
  return {
    'docs/failures.md': `<!-- Made by \`npm run generate\` from scripts/generate/failures.js. -->

# Failures

tf-recover gives each error a class, and the class decides [which recovery is tried](recoveries.md). [Built-in rules](catalogue.md) choose the class from the error's text, and [your own rules](rules.md) can override them.

## Classes

${table(['Class', 'Meaning', 'Temporary'], classes)}

A temporary error can pass by itself, so tf-recover tries again [if that is safe](retries.md).

## How a rule is chosen

1. Rules ignore URLs, ARNs and the names of objects, so a queue called \`throttling-test\` is not taken for a rate limit.
2. Terraform's own message comes first. A failure to save state is \`state-unsaved\`, even if it quotes a network error.
3. Words that name a cause come before status codes and network errors, and vague words come last. A 429 that names a hard quota is \`permanent\`.
4. If an error lists several errors, the most serious decides. One permanent or unknown item prevents a retry.
5. A provisioner, \`external\` or \`local_command\` is judged by the last line that it printed, not counting stack frames and PostgreSQL's hints. If that line is indented, a more serious error in the same block decides.
6. What the run has just done can override the text. "Access denied" is \`not-ready\` just after a new grant, and "already exists" is \`pending-deletion\` if the same address was just destroyed.

[Benchmarks](benchmarks.md#accuracy) says how accurate the rules are.
`,
    'docs/catalogue.md': `<!-- Made by \`npm run generate\` from scripts/generate/failures.js. -->

# Rule catalogue

These are the built-in rules that classify errors, grouped by [class](failures.md). A run names the rule that matched and prints its advice, as does [\`tf-recover explain\`](cli.md#explaining-a-saved-log). A problem that tf-recover finds by itself, such as \`another-run\`, has a name that is not listed here.

${sections.join('\n\n')}
`,
  }
}
