import fs from 'node:fs'

const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
const table = (titles, rows) => [titles, titles.map(() => '---'), ...rows].map(row).join('\n')
const code = (text) => `\`${text}\``

const MEANINGS = {
  'pending-deletion': 'The name is held by an object that is on its way out.',
  'already-exists': 'A live object has the name, and is not in state.',
  'wait-timeout': 'The provider stopped waiting for an object that may yet get ready.',
  'field-conflict': 'Another field manager owns part of a Kubernetes object.',
  'write-conflict': 'Another change to the same object got in the way.',
  'not-ready': 'Something that the object needs is still coming up, or still letting go.',
  throttled: 'The API is limiting the rate of requests.',
  transient: 'The network or the service failed for a moment.',
  'needs-replan': 'The plan holds something that has gone out of date, such as a token.',
  'state-lock': 'Another run holds the state lock.',
  'state-unsaved': 'Infrastructure changed, and the new state did not reach the backend.',
  'stale-plan': 'The plan no longer fits the state.',
  permanent: 'Only a change by a person will help.',
  unknown: 'No rule matches.',
}

/** Each set's score the first time that it was run, before any rule was changed to suit it. */
const UNSEEN = [
  { set: 'Reported in public issue trackers', cases: 145, right: 141, hopeless: 48, retried: 0 },
  { set: "Composed in the vendors' wording", cases: 130, right: 128, hopeless: 74, retried: 0 },
]

function countCases() {
  const folder = new URL('../../test/fixtures/failures/', import.meta.url)
  return fs
    .readdirSync(folder)
    .filter((file) => file.endsWith('.jsonl'))
    .flatMap((file) => fs.readFileSync(new URL(file, folder), 'utf8').trim().split('\n')).length
}

function rulesSection(title, rules) {
  const rows = rules.map((rule) => [
    code(rule.id ?? rule.rule),
    code(rule.class),
    rule.reason,
    rule.advice,
  ])
  return `### ${title}\n\n${table(['Rule', 'Class', 'Cause', 'Advice'], rows)}`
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
  const scores = UNSEEN.map(({ set, cases, right, hopeless, retried }) => [
    set,
    `${right} of ${cases} (${Math.round((100 * right) / cases)}%)`,
    `${retried} of ${hopeless}`,
  ])
  return {
    'docs/failures.md': `<!-- Made by \`npm run generate\` from scripts/generate/failures.js. -->

# Failures

Each of Terraform's errors gets a class, which decides the recovery. [\`tf-recover explain\`](explain.md) shows the class for a saved log, and [your own rules](rules.md) can change it.

## Classes

${table(['Class', 'Meaning', 'Cured by waiting'], classes)}

## How a rule is chosen

1. Names are blanked out: URLs, ARNs, and quoted, bracketed or hyphenated names. A queue called \`throttling-test\` is not a rate limit.
2. Terraform's own verdict comes first. A failed state upload outranks the network error that it quotes.
3. Next comes wording that names a cause, then status codes and network errors, then vague wording. A 429 that names a hard quota is \`permanent\`, and so is a 500 that names a bad value.
4. If one error lists several, each is classified and the gravest decides. One hopeless or unknown item stops a retry.
5. A script's failure is classified by the last line that it printed, stack frames and PostgreSQL's hint aside. If that line is indented, a graver error in its block decides. This holds for provisioners, \`external\` and \`local_command\`.
6. \`already-exists\` becomes \`pending-deletion\` if the same address was just destroyed.

## Accuracy

${table(['Errors that the rules had not been run on', 'Right class', 'Hopeless, yet retried'], scores)}

A model that had not seen the rules made each set, and labelled each error from its text. A label may allow several classes where the text cannot tell, as 61 of the reported ones do, and \`unknown\` counts as right for \`permanent\`. An error is hopeless if its label allows no class that waiting cures.

The composed set is the cases with \`"set":"blind"\` in \`test/fixtures/failures/\`; the reported errors are other people's text, and are not kept here. The figures are each set's first run. All ${countCases()} model-labelled cases in that folder pass, which says nothing about new ones.

The figures have limits:

- The sets are small, and include common errors that the other cases also cover. The same model wrote the rules.
- Errors picked only for their misleading words do worse, and some hopeless ones among them are retried. That costs time, up to \`max-attempts\` and \`recovery-timeout\`.
- Some text cannot tell. A bare 500 may be a bad request, a timeout may be a firewall, and a missing namespace may be misspelt; all are retried.
- Composed cases may not match a vendor's wording to the letter.

## Rules

${[...RULE_SETS.map(({ title, rules }) => rulesSection(title, rules)), rulesSection('From the circumstances', OUTCOMES)].join('\n\n')}
`,
  }
}
