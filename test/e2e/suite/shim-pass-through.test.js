import { tools } from '../../lab/index.js'
import { expectClean } from '../support/results.js'
import { plainSuite } from '../support/suites.js'

test('other calls keep their input, output and exit code', async () => {
  const stack = plainSuite({
    files: {
      'main.tf': `variable "size" {}
        resource "terraform_data" "a" {
          input = var.size
          provisioner "local-exec" { command = "command -v terraform > inner" }
        }`,
    },
  })

  const result = await stack.suite(`
    terraform plan -var size=1 -detailed-exitcode > /dev/null || echo "plan: $?" > /dev/stdout
    echo '"sum: \${1 + 2}"' | terraform console -var size=1
    echo no | terraform apply -var size=1 || echo "declined: $?"
    echo asked | terraform apply -auto-approve
    terraform apply -auto-approve -var size=1 -state=other.tfstate`)

  expectClean(result)
  expect(result.log).toMatch(/plan: 2\n"sum: 3"[^]*Apply cancelled\.\ndeclined: 1/)
  expect(stack.read('terraform.tfstate')).toContain('asked')
  expect(stack.read('other.tfstate')).toContain('terraform_data')
  expect(stack.read('inner').trim()).toBe(tools.terraform)
})

test('Terraform 0.12 is passed through', async () => {
  const stack = plainSuite({
    tool: tools.terraform012,
    files: { 'main.tf': 'output "a" { value = 1 }' },
  })

  const result = await stack.suite('terraform apply -auto-approve -no-color')

  expectClean(result)
  expect(result.log).toContain('Apply complete!')
  expect(result.summary).toContain('older than 1.0')
})
