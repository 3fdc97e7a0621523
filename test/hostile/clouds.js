// Adds to the case of a seed what only simulated Terraform can serve: the types of Azure and Google,
// objects that need another to get ready, and enough idle ones that a retry leaves them unread.
import { caseOf, Dice, settled } from './cases.js'

export function cloudCaseOf(seed) {
  // A stream of its own leaves the case as it is.
  const dice = new Dice(seed ^ 0x2545f491)
  const drawn = caseOf(seed)
  if (dice.chance(30)) for (const one of drawn.resources) drawVendor(dice, one)
  if (dice.chance(15)) drawNeed(dice, drawn.resources)
  if (dice.chance(20) && !drawn.isDestroy) drawn.idle = 21
  return settled(drawn)
}

function drawVendor({ chance, oneOf, some }, one) {
  if (one.type?.isStateOnly) return
  one.type = {
    ...one.type,
    vendor: oneOf('azure', 'azure', 'compute', 'gke'),
    answer: oneOf('plain', 'plain', 'plain', 'plain', 'odd', 'garbled', undefined),
    ...{ hasAnswerTime: chance(50), hidesFailure: chance(50), hasPool: chance(60) },
  }
  if (one.type.vendor === 'compute' && chance(50)) one.type.answer = undefined
  if (chance(70)) one.record = ['naming', 'import-id', 'whole', ...(one.record ?? [])]
  // What these vendors add is mostly about a wait that is cut short.
  if (chance(60)) {
    const error = oneOf('overdue', 'overdue', 'cut', 'throttled', 'failed')
    const fault = { at: oneOf('poll', 'poll', 'poll', 'after'), lag: oneOf(2, 10, 45) }
    Object.assign(fault, {
      error: fault.at === 'poll' ? error : 'cut',
      ends: chance(25) && 'failed',
    })
    one.faults = { ...one.faults, [one.action === 'update' ? 'update' : 'create']: [fault] }
    Object.assign(one.type, { isSlow: true, savesIdEarly: chance(25) })
    if (chance(50))
      Object.assign(one, { word: undefined, older: undefined, provisioners: undefined })
  }
  const refusal = () => (chance(75) ? { status: oneOf(403, 503) } : {})
  if (chance(25)) one.faults = { ...one.faults, list: some(oneOf(1, 3, 40), refusal) }
}

/** One more resource, as an add-on is to the nodes of a cluster. */
function drawNeed(dice, resources) {
  const { chance, oneOf } = dice
  if (resources.length === 4) resources.pop()
  const needs = dice.below(resources.length)
  const parent = chance(30) && dice.below(resources.length)
  const type = { naming: 'unique', isSlow: true, status: 'plain', hasBirthTime: true }
  resources.push({
    ...{ needs, parent, record: ['naming', 'import-id', 'whole'] },
    type: { ...type, savesIdEarly: chance(60) },
    faults: { create: [{ at: 'poll', error: 'overdue', lag: oneOf(2, 10, 100) }] },
  })
  if (resources.length < 4 && chance(50)) resources.push({ parent: resources.length - 1 })
}
