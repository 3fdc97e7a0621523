// `npm run check:import-ids` makes objects in the emulated AWS with the real provider. In a second
// stack, it derives each one's import ID from a plan, as `adopt` does, and checks that an import
// finds the same object.
import { isDeepStrictEqual } from 'node:util'
import { installLab, installPackages } from './setup.js'

installPackages()
await installLab(['terraform', 'aws'])
const { cleanUp } = await import('../test/lab/cleanup.js')
const { startAws } = await import('../test/lab/index.js')
const { AWS_IDS, derivedId, namingAttributes, namingDifferences } =
  await import('../test/e2e/cloud/import-id-source.js')
const { fillGaps } = await import('./import-ids/gaps.js')
const { BUCKET, RESOURCES } = await import('./import-ids/resources.js')

const REFERENCE = /\$\{(aws_\w+)\.it\.(\w+)\}/g
const PARALLELISM = '-parallelism=100'

function configuration(resources) {
  const blocks = Object.entries(resources).map(([type, it]) => [type, { it }])
  return { 'main.tf.json': JSON.stringify({ resource: Object.fromEntries(blocks) }) }
}

/** The attributes of what was made, by type. */
async function make(aws) {
  fillGaps(aws)
  await aws.call('s3', `PUT /${BUCKET}`)
  const stack = aws.createStack({ files: configuration(RESOURCES) })
  const { code, stderr } = await stack.apply(PARALLELISM)
  if (code !== 0) throw new Error(stderr)
  const made = {}
  for (const type of Object.keys(RESOURCES)) {
    made[type] = (await stack.instance(`${type}.it`)).attributes
  }
  return made
}

/** The planned changes, by type. A plan in which some imports fail still holds the others. */
async function changesOf(stack) {
  const { stderr } = await stack.terraform('plan', '-out=plan', PARALLELISM)
  if (stderr) console.error(stderr)
  const plan = JSON.parse((await stack.terraform('show', '-json', 'plan')).stdout)
  return Object.fromEntries(plan.resource_changes.map(({ type, change }) => [type, change]))
}

async function check(aws) {
  const made = await make(aws)
  const types = Object.keys(RESOURCES).filter((type) => type in AWS_IDS)
  // Each resource stands alone here, as one does whose parents have been applied.
  const alone = types.map((type) => {
    const text = JSON.stringify({ ...RESOURCES[type], depends_on: undefined })
    return [type, JSON.parse(text.replace(REFERENCE, (_, parent, name) => made[parent][name]))]
  })
  const stack = aws.createStack({ files: configuration(Object.fromEntries(alone)) })

  const creates = await changesOf(stack)
  const ids = {}
  for (const type of types) {
    ids[type] = await derivedId(aws, type, creates[type].after, creates[type].after_unknown)
  }
  const imports = types
    .filter((type) => ids[type])
    .map((type) => ({ to: `${type}.it`, id: ids[type] }))
  stack.write({ 'imports.tf.json': JSON.stringify({ import: imports }) })
  const previews = await changesOf(stack)

  const problems = types.flatMap((type) => {
    const found = previews[type]?.before
    if (!found) return `${type}: nothing was found as ${ids[type]}`
    const { after: values, after_unknown: unknown } = creates[type]
    const differences = namingDifferences({ type, values, unknown }, found)
    if (differences.length > 0) return `${type}: not as configured in ${differences.join(', ')}`
    return ['arn', ...namingAttributes(type)]
      .filter((name) => !isDeepStrictEqual(found[name] || null, made[type][name] || null))
      .map((name) => `${type}: ${name} is ${found[name]}, and was ${made[type][name]}`)
  })
  problems.push(...aws.strays.map((url) => `A request for ${url} was refused`))
  if (problems.length > 0) throw new Error(problems.join('\n'))
  return `Found ${types.length} of ${Object.keys(AWS_IDS).length} AWS types again by their derived IDs.`
}

try {
  console.log(await check(await startAws()))
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
} finally {
  await cleanUp()
}
