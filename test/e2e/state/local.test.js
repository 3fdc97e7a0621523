// A plain local state is read from its file. It must be the file that Terraform uses.
import { createScriptedStack } from '../../lab/index.js'
import { leaving, thing } from '../retry/scripted.js'
import { expectFailed, failureOf } from '../support/results.js'

const DECOY = JSON.stringify({ version: 4, lineage: 'decoy', serial: 9, resources: [] })
const BACKEND = `terraform {
  backend "local" {
    path          = "elsewhere/default.tfstate"
    workspace_dir = "spaces"
  }
}
`

test.concurrent.each(['default', 'blue'])(
  'the tainted object in the workspace %s is seen, and not the state of another',
  async (workspace) => {
    const create = (values) => {
      throw leaving({ ...values, id: values.name }, 'waiting for thing: 429 Too Many Requests')
    }
    const stack = await createScriptedStack({
      script: { create },
      files: { 'main.tf': BACKEND + thing('it') },
    })
    await stack.terraform('init')
    await stack.terraform('workspace', 'new', 'blue')
    await stack.terraform('workspace', 'select', 'default')
    const other =
      workspace === 'blue' ? 'elsewhere/default.tfstate' : 'spaces/blue/terraform.tfstate'
    stack.write({ [other]: DECOY, 'terraform.tfstate.d/blue/terraform.tfstate': DECOY })

    const result = await stack.action({ command: 'apply', workspace })

    expectFailed(result, 'throttled')
    expect(failureOf(result, 'lab_thing.it').nextStep.snippet.code).toContain('untaint')
    expect(stack.calls()).toEqual(['create it'])
  },
)
