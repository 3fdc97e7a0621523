// The table of IDs is checked entry by entry, which the build offers no way to do. So these tests,
// unlike the others here, load its source.
import { join } from 'node:path'
import { build, stop } from 'esbuild'
import { AWS_PROVIDER, ROOT, temporaryFolder } from '../../lab/index.js'

const outfile = join(temporaryFolder(), 'import-ids.mjs')
const contents = ['aws-ids', 'import-ids'].map((name) => `export * from './${name}.ts'`).join('\n')
const stdin = { contents, resolveDir: join(ROOT, 'src/platforms/cloud') }
await build({ stdin, outfile, bundle: true, format: 'esm', platform: 'node' })
await stop()

export const { AWS_IDS, keyOf, namingAttributes, namingDifferences } = await import(outfile)

/** The ID that tf-recover derives when a create with these planned values finds its name taken. */
export async function derivedId({ account, region }, type, values, unknown) {
  const key = await keyOf({
    type,
    values,
    unknown,
    message: 'already exists',
    class: 'already-exists',
    providerVersion: AWS_PROVIDER,
    providerArguments: async () => ({ region }),
    account: async () => ({ account, partition: 'aws', region }),
  })
  return key?.id
}
