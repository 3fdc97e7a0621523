import { readPrintedPlan } from '../../../src/suite/shim/printed.js'

const PLAN = `a.old: Refreshing state... [id=1]

OpenTofu will perform the following actions:

  # a.b["x y"] will be created
  + resource "a" "b" {
      + script = <<-EOT
          # a.fake will be destroyed
        EOT
    }

  # a.old is tainted, so it must be replaced
-/+ resource "a" "old" {}

Plan: 1 to import, 2 to add, 0 to change, 1 to destroy.

${'─'.repeat(40)}

Note: You didn't use the -out option.`

test('reads the counts, the changes and the diff, and nothing around them', () => {
  const plan = readPrintedPlan(PLAN, true)
  expect(plan).toMatchObject({ hasChanges: true, toAdd: 2, toChange: 0, toDestroy: 1 })
  expect(plan.changes.map(({ address, action }) => [address, action])).toEqual([
    ['a.b["x y"]', 'create'],
    ['a.old', 'replace'],
  ])
  expect(plan.diff).toMatch(/^OpenTofu will[^]*1 to destroy\.$/)
})

test('leaves out a diff that may have the copy of a secret', () => {
  expect(
    readPrintedPlan(PLAN.replace('script', 'key = (sensitive value)\ncopy'), true).diff,
  ).toBeNull()
})

test.each([
  ['Changes to Outputs:\n  + id = 1\n', true],
  ['No changes. Your infrastructure matches the configuration.\n', false],
  ['Apply complete! Resources: 0 added, 1 changed, 0 destroyed.\n', true],
  ['Usage: terraform plan\n', undefined],
])('%j has changes: %s', (printed, hasChanges) => {
  expect(readPrintedPlan(printed, true)?.hasChanges).toBe(hasChanges)
})
