import { expectClean } from '../support/results.js'
import { createSuite, eventsIn, plainSuite, thing } from '../support/suites.js'

test('a test that expects an error gets it, and the run is clean and keeps its secret', async () => {
  const stack = await createSuite({
    script: {
      create({ secret }) {
        throw new Error(`the password ${secret} is too weak`)
      },
    },
    files: {
      'main.tf': `variable "word" { sensitive = true }\n${thing('a', 'secret = var.word')}`,
      'word.auto.tfvars': 'word = "correct-horse"',
    },
  })

  const result = await stack.suite(`
    terraform init
    terraform apply -auto-approve 2> err || echo "exit $?"
    cat word.auto.tfvars`)

  expectClean(result)
  expect(result.log).toContain('exit 1')
  expect(stack.read('err')).toMatch(
    /^\nError: the password \*\*\* is too weak\n\n {2}with lab_thing.a,/,
  )
  expect(stack.calls()).toEqual(['create a'])
  expect(result.log + result.summary).not.toContain('correct-horse')
})

test('a secret that a clean apply computes is hidden, and other outputs stay whole', async () => {
  const stack = plainSuite({
    files: {
      'main.tf': `variable "user" {
          default   = "operator"
          sensitive = true
        }
        resource "terraform_data" "a" {}
        output "role" { value = "operator-role" }
        output "password" {
          value     = sha1(terraform_data.a.id)
          sensitive = true
        }`,
    },
  })

  const result = await stack.suite(`
    terraform apply -auto-approve -json | tee events
    terraform output -json password | tee password`)

  expectClean(result)
  expect(eventsIn(stack.read('events')).at(-1).outputs.role.value).toBe('operator-role')
  expect(result.log).not.toContain(JSON.parse(stack.read('password')))
  expect(result.log).not.toContain('operator')
})

test("one stack's secret is not split by the wrapping of another's error", async () => {
  const stack = plainSuite({
    files: {
      'a/main.tf':
        'output "words" {\n value = "correct horse battery staple"\n sensitive = true\n}',
      'b/main.tf': `variable "words" {
        validation {
          condition     = var.words == ""
          error_message = "${'very '.repeat(12)}weak: \${var.words}."
        }
      }`,
    },
  })

  const { log } = await stack.suite(`
    terraform -chdir=a apply -auto-approve
    terraform -chdir=b apply -auto-approve -var "words=$(terraform -chdir=a output -raw words)" || :`)

  expect(log).toContain('weak: ***.')
  expect(log).not.toContain('staple')
})
