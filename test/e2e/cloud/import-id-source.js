// The IDs are checked one by one, which the build offers no way to do. So these tests,
// unlike the others here, load its source.
import { join } from 'node:path'
import { build, stop } from 'esbuild'
import { AWS_PROVIDER, ROOT, temporaryFolder } from '../../lab/index.js'

const outfile = join(temporaryFolder(), 'import-ids.mjs')
const contents = ['cloud/import-ids', 'records/records']
  .map((name) => `export * from './${name}.ts'`)
  .join('\n')
const stdin = { contents, resolveDir: join(ROOT, 'src/platforms') }
await build({ stdin, outfile, bundle: true, format: 'esm', platform: 'node' })
await stop()

const source = await import(outfile)
const recordOf = source.builtInRecordOf

/** The template of each AWS type that has one. */
export const AWS_IDS = Object.fromEntries(
  [...source.builtInRecords()]
    .filter(([type, { importId }]) => type.startsWith('aws_') && importId)
    .map(([type, { importId }]) => [type, importId]),
)

export const namingAttributes = (type) => source.namingAttributes(type, recordOf(type))

export const namingDifferences = (planned, found) =>
  source.namingDifferences(planned, recordOf(planned.type), found)

/** The ID that tf-recover derives when a create with these planned values finds its name taken. */
export async function derivedId({ account, region }, type, values, unknown) {
  const subject = {
    type,
    values,
    unknown,
    message: 'already exists',
    class: 'already-exists',
    providerVersion: AWS_PROVIDER,
    providerArguments: async () => ({ region }),
    account: async () => ({ account, partition: 'aws', region }),
  }
  return (await source.keyOf(subject, recordOf(type)))?.id
}
