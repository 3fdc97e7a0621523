import { refuseToRepeat } from '../../../src/policy/cut-off.js'

const BLIND = { kind: 'blind', reason: 'forbidden' }
const CREATE = {
  ...{ address: 'thing.a', operation: 'create', sighting: { kind: 'absent' } },
  target: { abilities: ['look'], importId: 'a' },
}

test.each([
  ['a create that is seen to have made nothing', {}],
  ['a create whose object is seen', { sighting: { kind: 'present', object: {} } }],
  ['a create of a unique name', { sighting: BLIND, target: { abilities: [], importId: 'a' } }],
  ['a create with a provisioner for its destruction', { hasDestroyProvisioner: true }],
  [
    'a delete with a provisioner for its creation',
    { operation: 'delete', hasCreateProvisioner: true },
  ],
  ['a delete that cannot be seen', { operation: 'delete', sighting: BLIND }],
  [
    'an update, which runs no provisioner',
    { operation: 'update', hasCreateProvisioner: true, hasDestroyProvisioner: true },
  ],
])('%s is tried again', (_, facts) => {
  expect(refuseToRepeat({ ...CREATE, ...facts })).toBeUndefined()
})

test.each([
  ['a create with a provisioner', { hasCreateProvisioner: true }, 'provisioner'],
  [
    'a delete with a provisioner',
    { operation: 'delete', hasDestroyProvisioner: true },
    'provisioner',
  ],
  ['a create whose ID the cloud picks', { sighting: BLIND, target: { abilities: [] } }, 'twin'],
  ['a create at which a look has failed', { sighting: BLIND }, 'forbidden'],
])('%s is not', (_, facts, reason) => {
  expect(refuseToRepeat({ ...CREATE, ...facts }).reason).toContain(reason)
})
