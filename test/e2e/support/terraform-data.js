// `terraform_data`, which needs no provider and so makes the cheapest stacks.
import fs from 'node:fs'
import { join } from 'node:path'

export const resource = (name, body = '') => `resource "terraform_data" "${name}" {\n${body}\n}\n`

export const running = (command) =>
  `provisioner "local-exec" { command = ${JSON.stringify(command)} }`

/** The `input` of each resource in local state, by name. */
export function inputsIn(stack) {
  const { resources } = JSON.parse(fs.readFileSync(join(stack.dir, 'terraform.tfstate'), 'utf8'))
  return Object.fromEntries(
    resources.map((one) => [one.name, one.instances[0].attributes.input.value]),
  )
}
