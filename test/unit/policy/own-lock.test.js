import { isOwnLock } from '../../../src/policy/own-lock.js'

const LOCK = { id: 'a', who: 'ci@runner', operation: 'OperationTypeApply', created: 150 }
const LEFT = { operation: 'OperationTypeApply', from: 100, until: 200, wasHeld: true }

test.each([
  ['taken while our command was seen to get one', {}, [{}], 'ours'],
  ['taken as our command started', { created: 100 }, [{}], 'ours'],
  ['taken as our command first spoke', { created: 200 }, [{}], 'ours'],
  ['of one of several commands', {}, [{ wasHeld: false }, { operation: 'taint' }, {}], 'ours'],
  ['that our command was never seen to get', {}, [{ wasHeld: false }], 'another'],
  ['that only another command was seen to get', {}, [{ wasHeld: false }, { from: 160 }], 'another'],
  ['of our user on another machine', { who: 'ci@runner-2' }, [{}], 'another'],
  ['of another user on this machine', { who: 'root@runner' }, [{}], 'another'],
  ['of a namesake, from before our command', { created: 99 }, [{}], 'another'],
  ['of a namesake, from after it', { created: 201 }, [{}], 'another'],
  ["of a namesake's plan", { operation: 'OperationTypePlan' }, [{}], 'another'],
  ['with no time', { created: undefined }, [{}], 'another'],
  ['with no holder', { who: undefined }, [{}], 'another'],
  ['with no operation', { operation: undefined }, [{}], 'another'],
  ['when no command has left one', {}, [], 'another'],
])('a lock %s', (_, lock, left, whose) => {
  const commands = left.map((one) => ({ ...LEFT, ...one }))
  expect(isOwnLock({ ...LOCK, ...lock }, commands, 'ci@runner')).toBe(whose === 'ours')
})
