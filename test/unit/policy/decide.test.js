import { UNKNOWN_ID } from '../../../src/messages/resource-advice.js'
import { ABSENT, ADDRESS, UNREADABLE, decision, DELETING } from './support/status.js'
import { decisionOn, nextStepOf, own, present, spell, stepOf, TAINTED } from './support/status.js'

const CLOUD = { observation: UNREADABLE, target: { abilities: [] } }
const PENDING = { readiness: 'pending' }
const UPDATE = { operation: 'update', inState: 'tracked' }
const UNUSABLE = { unusable: { reason: 'the release is failed', advice: { text: 'Roll back.' } } }

describe('classes', () => {
  test.each([
    ['pending-deletion', 'backoff'],
    ['already-exists', 'refuse'],
    ['wait-timeout', 'refuse'],
    ['field-conflict', 'refuse'],
    ['write-conflict', 'backoff'],
    ['not-ready', 'backoff'],
    ['throttled', 'backoff'],
    ['transient', 'backoff'],
    ['state-lock', 'await-lock'],
    ['state-unsaved', 'push-state'],
    ['stale-plan', 'refuse'],
    ['permanent', 'refuse'],
    ['unknown', 'refuse'],
  ])('%s with no status: %s', (found, step) => {
    expect(stepOf(found, null)).toBe(step)
    expect(stepOf(found, null, { recover: [] })).toBe('refuse')
  })

  test.each([
    ['it is being deleted', { observation: DELETING }, 'pending-deletion', 'await-deletion'],
    ['this run just destroyed it', { justDestroyed: true }, 'pending-deletion', 'await-deletion'],
    ['it was destroyed, unseen', { ...CLOUD, justDestroyed: true }, 'pending-deletion', 'backoff'],
    ['it has vanished', { observation: ABSENT }, 'already-exists', 'retry'],
    ['it is part of a chart', { target: { aboutAnotherObject: true } }, 'already-exists', 'refuse'],
    ['an update failed', UPDATE, 'already-exists', 'refuse'],
  ])('a listed name is taken, and %s', (_, facts, found, kind) => {
    expect(decision('already-exists', facts, { isListed: true })).toMatchObject({
      class: found,
      ...(kind === 'refuse' ? { actions: [] } : { actions: [{ kind }] }),
    })
  })

  test('a deletion that the live object belies is a conflict', () => {
    expect(decision('pending-deletion', {}).class).toBe('already-exists')
  })

  test('an all-clear that was wrong before is given time', () => {
    expect(stepOf('already-exists', { observation: ABSENT }, { repeated: true })).toBe('backoff')
  })

  test.each([
    ['a tainted object of ours', own(PENDING, TAINTED), 'await-ready, untaint'],
    ['a forgotten object of ours', own(PENDING), 'await-ready, import'],
    ['an update', { ...UPDATE, observation: present(PENDING) }, 'await-ready'],
    ['a create that no ID can find', own(PENDING, { isNamedOnce: false }), 'refuse'],
    ['a slow delete', { operation: 'delete', observation: DELETING }, 'await-deletion'],
    ['a delete that has ended', { operation: 'delete', observation: ABSENT }, 'retry'],
    [
      'a request that made nothing',
      { observation: ABSENT, target: { abilities: ['observe', 'await-ready'] } },
      'backoff',
    ],
    ['a release that was rolled back', { observation: ABSENT }, 'refuse'],
    ['an object that cannot be seen', { ...TAINTED, observation: UNREADABLE }, 'refuse'],
    ['an update that cannot be seen', { ...UPDATE, observation: UNREADABLE }, 'refuse'],
    ['an object that has gone', { ...TAINTED, observation: ABSENT }, 'refuse'],
    ["a stranger's object", { ...TAINTED, observation: present(PENDING) }, 'refuse'],
    ['an unknown condition', own({}, TAINTED), 'refuse'],
    ['a provisioner', own(PENDING, { ...TAINTED, hasCreateProvisioner: true }), 'refuse'],
    ['a failed release', own({ readiness: 'failed', ...UNUSABLE }, TAINTED), 'refuse'],
  ])('a timeout with %s', (_, facts, step) => {
    expect(stepOf('wait-timeout', facts)).toBe(step)
  })

  test('a fault that can be watched is probed', () => {
    expect(stepOf('transient', { observation: ABSENT, target: { blocker: 'a webhook' } })).toBe(
      'probe',
    )
  })

  test.each([
    [['kubectl'], false, 'refuse'],
    [['kubectl'], true, 'force-fields'],
    [['ours'], false, 'force-fields'],
    [['tf-recover'], false, 'refuse'],
    [['ours', 'kubectl'], false, 'refuse'],
    [[], false, 'refuse'],
  ])('a field conflict with %j, listed: %s', (conflictingManagers, isListed, step) => {
    const facts = {
      target: { abilities: ['observe', 'force'] },
      observation: present({ conflictingManagers, ownManagers: ['ours'] }),
    }
    expect(stepOf('field-conflict', facts, { isListed })).toBe(step)
  })

  test('a null identity is repaired by an apply, and never by a plan', () => {
    expect(stepOf('unknown', null, { nullIdentity: true })).toBe('drop-identity')
    expect(stepOf('unknown', null, { nullIdentity: true, command: 'plan' })).toBe('refuse')
  })

  test('a recovery that is not allowed is named', () => {
    const { refusal } = decision('wait-timeout', own(PENDING, TAINTED), { recover: ['wait'] })
    expect(refusal.nextStep).toEqual({ code: 'allow-recovery', values: ['untaint'] })
  })
})

describe('an engine that cannot preview an import', () => {
  const OLD = { previewsImports: false }

  test.each([
    ['an object of ours', own({}, OLD)],
    ['a listed object', OLD],
    [
      'a ConfigMap',
      { ...OLD, observation: present({ keys: { clashing: [], contested: [], foreign: [] } }) },
    ],
  ])('neither patches nor imports %s', (_, facts) => {
    expect(decision('already-exists', facts, { isListed: true })).toMatchObject({
      actions: [],
      refusal: {
        reason: { code: 'import-needs-preview' },
        nextStep: { code: 'import-by-command' },
      },
    })
  })

  test('still untaints', () => {
    expect(stepOf('wait-timeout', own(PENDING, { ...TAINTED, ...OLD }))).toBe(
      'await-ready, untaint',
    )
  })
})

test('nothing is patched or awaited for an import that would show its secrets', () => {
  const facts = own({ readiness: 'pending', stuck: { isOwn: false } }, { importShowsSecrets: true })
  const { refusal } = decision('already-exists', facts, { isListed: true })
  expect(refusal).toMatchObject({
    reason: { code: 'import-shows-secrets' },
    nextStep: { code: 'import-with-secrets' },
  })
})

describe('what no error has brought up', () => {
  const seen = (readiness, more) => ({ observation: present({ readiness }), ...more })
  const verify = (hasUnappliedValues) => ({
    kind: 'verify',
    error: { class: 'transient' },
    hasUnappliedValues,
  })
  const stopping = (losesArguments) => ({ kind: 'stopping', losesArguments })
  const predict = (isFreed) => ({ kind: 'predict', isFreed })

  test.each([
    [{ kind: 'tainted' }, seen('pending', TAINTED), 'await-ready, untaint'],
    [{ kind: 'tainted' }, seen('failed', TAINTED), 'refuse'],
    [{ kind: 'tainted' }, { ...TAINTED, observation: ABSENT }, undefined],
    [verify(false), seen('ready', UPDATE), undefined],
    [verify(false), seen('pending', UPDATE), 'await-ready'],
    [verify(true), seen('ready', UPDATE), 'refuse'],
    [verify(false), seen(undefined, { ...UPDATE, mayTakeTime: true }), 'refuse'],
    [predict(false), {}, 'refuse'],
    [predict(true), { heldBy: 'a.b' }, 'allow-retry'],
    [predict(false), { target: { writesOver: true } }, 'write-over'],
    [stopping(false), own({}, { writeOnlyArguments: ['data_wo'] }), undefined],
  ])('%j, %#', (trigger, facts, step) => {
    expect(spell(decisionOn(trigger, facts))).toBe(step)
  })

  test.each([
    [own({ readiness: 'ready' }), false, false],
    [own({ readiness: 'ready' }), true, true],
    [own(PENDING), false, true],
    [own({}, { record: {} }), false, true],
  ])(
    'an orphan goes into state tainted unless it is whole and ready, %#',
    (facts, loses, isTainted) => {
      expect(decisionOn(stopping(loses), facts).actions).toEqual([
        { kind: 'import-orphan', id: 'ns/a', isTainted },
      ])
    },
  )
})

describe('adoption', () => {
  test('is refused where ignore_changes would make its update lose values', () => {
    const facts = { droppedArguments: ['values'] }
    expect(stepOf('already-exists', facts, { isListed: true })).toBe('refuse')
    expect(stepOf('already-exists', own({}, facts))).toBe('import')
  })

  const UNREADY = { ...PENDING, writtenByTerraform: true, matchesConfiguration: true }
  const older = (object) => ({ observation: present(object) })
  const VIEW = { isProvidersView: true }
  const WAIT = 'await-ready, import'

  test.each([
    ['created by this run', own(), 'import', 'import'],
    ['one that differs', older({ ...UNREADY, matchesConfiguration: false }), 'refuse', 'import'],
    ['one by another hand', older({ ...UNREADY, writtenByTerraform: false }), 'refuse', WAIT],
    ['one with no wait', older({ ...UNREADY, readiness: undefined }), 'refuse', 'import'],
    ['one of unknown origin', older({ ...UNREADY, origin: 'unknown' }), 'refuse', WAIT],
    ['one with an owner', older({ ...UNREADY, owner: 'Helm' }), 'refuse', WAIT],
    ['any older object', older({ writtenByTerraform: true }), 'refuse', 'import'],
    ['a cloud resource', CLOUD, 'refuse', 'import'],
    ['an older object with a provisioner', { hasCreateProvisioner: true }, 'refuse', 'refuse'],
    ['given a write-only value', { writeOnlyArguments: ['data_wo'] }, 'refuse', 'refuse'],
    ['failed', older({ readiness: 'failed' }), 'refuse', 'refuse'],
    [
      'owed a step by its arguments',
      { ...older(VIEW), lateSteps: [{ argument: 'a', does: 'b' }] },
      'refuse',
      'refuse',
    ],
    [
      'of a type that always has a late step',
      { ...older(VIEW), lateSteps: [{ does: 'b' }] },
      'refuse',
      'import',
    ],
    ['slow, and unseen', { ...CLOUD, mayTakeTime: true }, 'refuse', 'refuse'],
    ['slow, with no status', { ...older(VIEW), mayTakeTime: true }, 'refuse', 'refuse'],
    [
      'without a status in its API',
      { ...older({ ...VIEW, hasNoStatus: true }), mayTakeTime: true },
      'refuse',
      'import',
    ],
    ['perhaps half made by this run', { effect: 'unknown', record: {} }, 'refuse', 'refuse'],
    ['ours, with a provisioner', own({}, { hasCreateProvisioner: true }), 'refuse', 'refuse'],
    ['in state under another address', own({}, { heldBy: 'a.b' }), 'refuse', 'refuse'],
    ['deleted by the contract', own({}, { doomedBy: 'a.b' }), 'refuse', 'refuse'],
    ['the old half of a replacement', { inState: 'tracked' }, 'refuse', 'refuse'],
    ['not to be read', { observation: UNREADABLE }, 'refuse', 'refuse'],
    ['a failed release', older(UNUSABLE), 'refuse', 'refuse'],
    ['of no known ID', { target: { importId: undefined } }, 'refuse', 'refuse'],
    ['a crash to import', own({}, { target: { importObstacle: 'No.' } }), 'refuse', 'refuse'],
  ])('an object that is %s', (_, facts, byDefault, whenListed) => {
    const steps = [false, true].map(
      (isListed) => decision('already-exists', facts, { isListed }).refusal,
    )
    expect(stepOf('already-exists', facts)).toBe(byDefault)
    expect(stepOf('already-exists', facts, { isListed: true })).toBe(whenListed)
    expect(steps.filter((refusal) => refusal && !refusal.nextStep)).toEqual([])
  })

  test("another owner's object is imported with a warning, under the ID given", () => {
    const { actions } = decision('already-exists', older({ owner: 'Helm' }), {
      isListed: true,
      id: 'x',
    })
    expect(actions).toEqual([{ kind: 'import', id: 'x', warning: expect.stringContaining('Helm') }])
  })

  test.each([
    ['ns/a', `adopt: |\n  ${ADDRESS}`],
    [undefined, `adopt: |\n  ${ADDRESS} => ${UNKNOWN_ID}`],
  ])(
    'a refusal offers an import block, then the line for adopt, for the ID %s',
    (importId, code) => {
      const nextStep = nextStepOf('already-exists', { target: { importId } })
      expect(nextStep.snippet.code).toContain(`to = ${ADDRESS}\n  id = "${importId ?? UNKNOWN_ID}"`)
      for (const { text } of [nextStep, nextStep.alternative])
        expect(text.includes(UNKNOWN_ID)).toBe(importId === undefined)
      expect(nextStep.alternative.snippet.code).toBe(code)
    },
  )
})

describe('ConfigMaps', () => {
  const dataResource = { text: 'Use kubernetes_config_map_v1_data.' }
  const configMap = ({ owner, writtenByTerraform, ...comparison }) => ({
    observation: present({
      owner,
      writtenByTerraform,
      keys: { clashing: [], contested: [], foreign: [], dataResource, ...comparison },
    }),
  })
  const TAKE = 'patch, import'

  test.each([
    ["has an owner's mark", { owner: 'Helm' }, 'refuse', TAKE],
    ['was written by Terraform', { writtenByTerraform: true }, 'refuse', TAKE],
    ['has a clashing value', { clashing: ['key "mapRoles"'] }, 'refuse', TAKE],
    [
      'has a default that another stack has patched',
      { contested: ['key "a"'], holdsDefaults: true },
      'refuse',
      TAKE,
    ],
    ['has a clashing default', { clashing: ['key "a"'], holdsDefaults: true }, TAKE, TAKE],
    ['has nothing foreign', {}, TAKE, TAKE],
    ['has foreign keys', { foreign: ['key "b"'] }, 'patch-only', TAKE],
    ['is immutable and differs', { frozen: true }, 'refuse', 'refuse'],
  ])('one that %s', (_, live, byDefault, whenListed) => {
    expect(stepOf('already-exists', configMap(live))).toBe(byDefault)
    expect(stepOf('already-exists', configMap(live), { isListed: true })).toBe(whenListed)
  })

  test('one left out of state comes with a warning and the lasting fix', () => {
    expect(
      decision('already-exists', configMap({ foreign: ['key "b"'] })).actions[0],
    ).toMatchObject({
      warning: expect.stringContaining('key "b"'),
      lastingFix: dataResource,
    })
  })

  test.each([
    [['patch'], 'patch-only'],
    [['import'], 'refuse'],
  ])('with only %j allowed: %s', (recover, step) => {
    expect(stepOf('already-exists', configMap({}), { recover })).toBe(step)
  })
})
