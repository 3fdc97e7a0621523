import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { createStack, onCleanUp } from '../lab/index.js'
import { listen, shut } from '../lab/util.js'
import { expectClean } from './support/results.js'

test.each([
  ['backend-config', 'planner', (name) => [{ 'backend-config': `username=${name}` }]],
  ['the environment', 'applier', (name) => [{}, { env: { TF_HTTP_USERNAME: name } }]],
])(
  'with credentials from %s, a reviewed plan writes state as the %s',
  async (_, writer, signIn) => {
    const writers = new Set()
    let state
    const server = createServer(async (request, response) => {
      const body = await text(request)
      if (request.method === 'POST') {
        writers.add(atob(request.headers.authorization.replace('Basic ', '')).split(':')[0])
        state = body
      }
      response.writeHead(state ? 200 : 404).end(state)
    })
    const address = `http://127.0.0.1:${await listen(server)}/state`
    onCleanUp(() => shut(server))
    const main = `terraform {\n backend "http" { address = "${address}" }\n}\nresource "terraform_data" "it" {}`
    const [planning, applying] = [0, 1].map(() =>
      createStack({ provider: null, files: { 'main.tf': main } }),
    )
    const run = (stack, command, name) => {
      const [inputs, options] = signIn(name)
      return stack.action(
        { command, 'plan-file': `${planning.workspace}/tfplan`, ...inputs },
        options,
      )
    }

    expectClean(await run(planning, 'plan', 'planner'))
    expectClean(await run(applying, 'apply', 'applier'))

    expect([...writers]).toEqual([writer])
  },
)
