import { readdirSync } from 'node:fs'
import { importBlock, withImports } from '../../../../src/terraform/plan/import-file.js'
import { directoryWith } from '../../support/directory.js'

test('an ID stays text', () => {
  expect(importBlock({ address: 'a.b', id: '"\n${file("x")}' })).toContain(
    'id = "\\"\\n$${file(\\"x\\")}"',
  )
})

test("only this plan's imports are there for it, and none after it fails", async () => {
  const directory = directoryWith({ 'main.tf': '', 'tf-recover-imports-0.tf': '' })
  const plan = () => Promise.reject(new Error(readdirSync(directory).join(' ')))
  await expect(withImports(directory, [{ address: 'a.b', id: 'x' }], plan)).rejects.toThrow(
    `main.tf tf-recover-imports-${process.pid}.tf`,
  )
  expect(readdirSync(directory)).toEqual(['main.tf'])
})
