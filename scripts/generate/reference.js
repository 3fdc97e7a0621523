const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
const table = (titles, rows) => [titles, titles.map(() => '---'), ...rows].map(row).join('\n')

const FROM_CONTEXT = { 'github-token': "the workflow's", 'job-id': "the job's" }

function inputRow([name, { description, shape, default: fallback }]) {
  const shown = FROM_CONTEXT[name] ?? (fallback && `\`${fallback}\``)
  return [`\`${name}\`${shape === 'list' ? ' (list)' : ''}`, shown ?? '', description]
}

export default async function generate(load) {
  const { INPUTS } = await load('src/settings/inputs.ts')
  const { OUTPUTS } = await load('src/report/outputs.ts')
  const outputRows = Object.entries(OUTPUTS).map(([name, value]) => [`\`${name}\``, value])
  return {
    'docs/reference.md': `<!-- Made by \`npm run generate\` from scripts/generate/reference.js. -->

# Inputs and outputs

## Inputs

Each input is also a flag of [the CLI](cli.md). A bad value fails the step before anything runs.

${table(['Input', 'Default', 'Meaning'], Object.entries(INPUTS).map(inputRow))}

- **Lists** have one item on each line. Blank lines, indentation and lines that start with \`#\` are ignored. Commas separate items only in \`recover\`, because addresses and values can contain them.
- **Durations** are written as \`90\` (seconds), \`90s\`, \`10m\` or \`1h30m\`.
- **Paths** are relative to \`GITHUB_WORKSPACE\`. \`var-files\` and \`backend-config\` are relative to \`working-directory\`, as for Terraform.

## Outputs

Outputs are set on every run, even one that fails or is cancelled. A run that made no plan has \`changes: false\` and counts of 0, so check \`outcome\` first.

${table(['Output', 'Value'], outputRows)}

[File formats](formats.md#report) describes the report.

## Annotations

An annotation points at the resource's file and line, unless the resource is in a downloaded module.

| Level | For |
| --- | --- |
| error | A failure that was not recovered, an invalid input, a cancellation or a timeout |
| warning | A recovered failure, a conflict that will stop the apply, or any other warning |
| notice | A conflict that the apply will resolve |

## Size limits

The JSON report is never cut. Everything else is cut to fit GitHub's limits, and says what was left out.

| What | Limit | Beyond it |
| --- | --- | --- |
| Job summary | 1,048,576 bytes | The diff is cut first, then error messages and harmless changes. The result and the next step are cut last. |
| Check run summary | 65,535 bytes | The same. |
| Comment | 65,536 bytes | The same. |
| Step annotations | 10 of each level | The tenth lists the rest. |
| Check run annotations | 500 | The check's title says so. |
| \`outputs\` | 380,000 characters | The largest values are left out, with a warning that names them. |
| \`recoveries\` | 100,000 characters | The longest entries are left out, with a warning. |
`,
  }
}
