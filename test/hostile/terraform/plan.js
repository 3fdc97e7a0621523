// Plans a world as Terraform would: refreshes, imports, and works out each change.
import { State } from './state.js'
import { attributesOf, conformed, providerAt } from './types.js'

const PROBE = '.tf_recover_'

/** A plan that has `errors` is kept as far as it got. */
export function makePlan(world, text, request, say) {
  const { targets, imports, mode, refreshes, onLog } = request
  const plan = { mode, targets, refreshes, previous: text, changes: [], drift: [], errors: [] }
  const prior = (plan.prior = new State(text))
  const declared = world.resources.filter(({ isDeclared }) => isDeclared)
  const blockAt = (address) => declared.find((one) => one.address === address)
  const isTargeted = (address) =>
    targets.length === 0 ||
    targets.includes(address) ||
    declared.some((one) => one.parent?.address === address && isTargeted(one.address))

  function refresh(entry) {
    const { address, values: before } = entry
    const provider = providerAt(world, address)
    const hook = { resource: { addr: address } }
    say('refresh_start', { hook })
    const read = provider.read(before, { onLog })
    say('refresh_complete', { hook })
    const after = read && conformed(provider, read)
    if (after) entry.values = after
    else prior.remove(entry)
    if (entry.deposed || JSON.stringify(after) === JSON.stringify(conformed(provider, before)))
      return
    plan.drift.push({ address, actions: [after ? 'update' : 'delete'], before, after })
  }

  function bringIn({ address, id, identity }) {
    const provider = providerAt(world, address)
    const read = provider.read(
      conformed(provider, provider.import(id ?? identity[provider.identity])),
      { onLog },
    )
    if (read) return prior.entries.push({ address, values: conformed(provider, read) })
    const detail = `While attempting to import an existing object to "${address}", the provider detected that no object exists with the given id. Only pre-existing objects can be imported; check that the id is correct and that it is associated with the provider's configured region or endpoint, or use "terraform apply" to create a new remote object for this resource.`
    throw Object.assign(new Error('Cannot import non-existent remote object'), { detail })
  }

  function visit(address) {
    const wanted = imports.find((one) => one.address === address)
    const importing = mode === 'normal' && !prior.current(address) ? wanted : undefined
    const entries = () => prior.entries.filter((one) => one.address === address)
    if (refreshes) entries().forEach(refresh)
    if (importing) bringIn(importing)
    if (mode === 'refresh-only' || address.includes(PROBE)) return
    const block = mode === 'destroy' ? undefined : blockAt(address)
    for (const { deposed, values } of entries().filter((one) => one.deposed || !block)) {
      const reason = deposed || mode === 'destroy' ? undefined : 'delete_because_no_resource_config'
      plan.changes.push({
        address,
        deposed,
        actions: ['delete'],
        before: values,
        after: null,
        reason,
      })
    }
    if (block) plan.changes.push({ ...changeOf(block, plan, request), importing })
  }

  const addresses = [...declared, ...prior.entries, ...imports].map(({ address }) => address)
  const failed = new Set()
  for (const address of [...new Set(addresses)].filter(isTargeted)) {
    try {
      if (failed.has(blockAt(address)?.parent?.address)) failed.add(address)
      else visit(address)
    } catch (error) {
      if (error.name !== 'Error') throw error
      const isOfRefresh = prior.entries.some((one) => one.address === address)
      const { message: summary, detail } = error
      plan.errors.push({ summary, detail, address: isOfRefresh ? address : undefined })
      failed.add(address)
    }
  }
  return plan
}

function changeOf(resource, { prior, changes }, { replace }) {
  const { address, world, parent, nature } = resource
  const provider = providerAt(world, address)
  const attributes = attributesOf(provider)
  const entry = prior.current(address)
  const before = entry?.values ?? null
  const base = changes.find((one) => one.address === parent?.address && !one.deposed)
  const config = conformed(provider, { ...resource.wanted, parent: base?.after.id })
  const unknown = base?.unknown.id && !nature.isStateOnly ? { parent: true } : {}
  const computed = Object.keys(attributes).filter((name) => attributes[name].computed)
  const differing = Object.keys(attributes).filter(
    (name) => !computed.includes(name) && (unknown[name] || config[name] !== before?.[name]),
  )
  const forcing = differing.filter((name) => attributes[name].replaces)
  const reason =
    (entry?.status && 'replace_because_tainted') ??
    (entry && forcing[0] && 'replace_because_cannot_update') ??
    (entry && replace.includes(address) ? 'replace_by_request' : undefined)
  const after = { ...config }
  for (const name of computed) {
    if (entry && !reason) after[name] = before[name]
    else if (name !== 'output') unknown[name] = true
  }
  for (const name of Object.keys(unknown)) delete after[name]
  const replacement = resource.createsFirst ? ['create', 'delete'] : ['delete', 'create']
  const plain = !entry ? 'create' : differing[0] ? 'update' : 'no-op'
  return { address, actions: reason ? replacement : [plain], before, after, unknown, reason }
}
