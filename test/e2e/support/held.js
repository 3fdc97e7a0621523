// The gate of `gate.js`, for tests whose subject is in the cluster.
import { cluster, createStack } from '../../lab/index.js'
import * as k8s from './objects.js'
import { WAITING } from './results.js'

export const HELD = 'kubernetes_config_map_v1.gate'
export const AFTER_HELD = `depends_on = [${HELD}]`

/**
 * A stack that has had `before` applied, and is about to apply `after` and create a ConfigMap whose
 * name is still held. `apply` runs the action, and calls `meanwhile` while it waits for that name.
 */
export async function heldStack(configure) {
  const namespace = await cluster.namespace()
  const { before, after, gate } = configure(namespace)
  const stack = createStack({ files: { 'main.tf': before ?? '' } })
  if (before) expect(await stack.apply()).toMatchObject({ code: 0 })
  stack.write({ 'main.tf': after, 'gate.tf': k8s.configMap(namespace, 'gate', gate) })
  const letGo = await k8s.terminatingConfigMap(namespace, 'gate')
  async function apply(inputs = {}, meanwhile = () => {}) {
    const running = stack.action({ command: 'apply', ...inputs })
    await running.waitFor(WAITING)
    await meanwhile()
    await letGo()
    return running
  }
  const path = (name) => k8s.configMaps(namespace, name)
  return { stack, namespace, apply, path }
}
