import fs from 'node:fs'
import { parseEvent } from '../../../../src/terraform/events/events.js'
import { renderEvent } from '../../../../src/terraform/events/render.js'

const captured = (form) =>
  fs.readFileSync(new URL(`../../../fixtures/logs/values/${form}.log`, import.meta.url), 'utf8')

test('an error has the values of its expression, as Terraform prints them', () => {
  const errors = captured('json')
    .split('\n')
    .map(parseEvent)
    .filter(({ type }) => type === 'diagnostic')

  expect(errors).toHaveLength(2)
  for (const error of errors) expect(captured('plain')).toContain(renderEvent(error))
})
