import { createStack } from '../stack.js'
import { startProvider } from './server.js'

const ATTRIBUTES = {
  name: { required: true, replaces: true },
  value: {},
  trigger: { replaces: true },
  secret: { sensitive: true },
}

/**
 * A resource whose objects live in memory, by `name`, which is also their import ID.
 *
 * `script.create`, `read`, `update` and `delete` run before the operation itself, with the values and
 * `{attempt, objects, config, signal}`; `attempt` counts from 1 for each operation and name. They may
 * wait, throw an error or a `Crash`, or return the `{reply}` that takes its place. `calls` lists the creates, updates and deletes that were
 * tried, as in `create web`.
 */
export function scriptedResource({ attributes, ...script } = {}) {
  const objects = new Map()
  const tried = []

  const scripted = (operation, act) => async (values, session) => {
    const name = values.name ?? values.id
    const call = `${operation} ${name}`
    tried.push(call)
    const attempt = tried.filter((each) => each === call).length
    const { reply } = (await script[operation]?.(values, { ...session, attempt, objects })) ?? {}
    return reply === undefined ? act(name, values) : reply
  }
  const store = (name, values) => objects.set(name, { ...values, id: name }).get(name)

  return {
    attributes: { ...ATTRIBUTES, ...attributes },
    objects,
    get calls() {
      return tried.filter((call) => !call.startsWith('read '))
    },
    create: scripted('create', store),
    update: scripted('update', store),
    delete: scripted('delete', (name) => objects.delete(name)),
    read: scripted('read', (name) => objects.has(name) && { ...objects.get(name), id: name }),
  }
}

/**
 * A stack whose only provider serves one scripted resource, `lab_thing` unless `type` says otherwise.
 * The other options are those of `createStack`. The stack also has the resource's `objects`, and
 * `calls()`.
 */
export async function createScriptedStack({ script, type = 'lab_thing', files, env, ...rest }) {
  const resource = scriptedResource(script)
  const provider = await startProvider({
    source: `hashicorp/${type.split('_')[0]}`,
    arguments: { token: { sensitive: true } },
    resources: { [type]: resource },
  })
  const stack = createStack({
    provider: null,
    files: { ...provider.files, ...files },
    env: { ...provider.env, ...env },
    ...rest,
  })
  return Object.assign(stack, { objects: resource.objects, calls: () => resource.calls })
}
