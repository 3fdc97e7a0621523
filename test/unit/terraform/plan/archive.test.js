import { encode } from '@msgpack/msgpack'
import { unzipSync, zipSync } from 'fflate'
import { PbfWriter } from 'pbf'
import { annotate, readPlanArchive } from '../../../../src/terraform/plan/archive.js'

/** `replacements` go into Terraform's own field, where an earlier release wrote them. */
function planWith(replacements) {
  const plan = new PbfWriter()
  plan.writeVarintField(1, 3)
  plan.writeMessage(13, (_, backend) => {
    backend.writeStringField(1, 'local')
    backend.writeMessage(2, (_, config) => config.writeBytesField(1, encode({})))
    backend.writeStringField(3, 'default')
  })
  for (const address of replacements) plan.writeStringField(16, address)
  return zipSync({ tfplan: plan.finish() })
}

const origins = JSON.stringify({ version: 1, variables: {}, files: {}, replace: ['thing.new'] })

test("Terraform's own entry is left as it is", () => {
  const plan = planWith([])
  expect(unzipSync(annotate(plan, { note: '{}', origins })).tfplan).toEqual(unzipSync(plan).tfplan)
})

test.each([
  ['our entry', [], origins, ['thing.new']],
  ["Terraform's field", ['thing.old'], undefined, ['thing.old']],
  ['both', ['thing.old'], origins, ['thing.old', 'thing.new']],
])('the replacements that were asked for are read from %s', (_, inField, origins, expected) => {
  expect(readPlanArchive(annotate(planWith(inField), { origins })).replacements).toEqual(expected)
})
