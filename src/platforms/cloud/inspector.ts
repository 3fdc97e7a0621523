import { textAt } from '../../support/json.js'
import type { Inspector } from '../platform.js'
import type { Sighting } from '../sighting.js'
import type { Subject, Target } from '../target.js'
import { idPlaceholder, keyOf } from './import-ids.js'
import { idFromMessage, importObstacle } from './message-ids.js'
import { cloudTraits } from './traits.js'

export function createCloudInspector(): Inspector {
  return {
    locate,
    look: (targets) => Promise.resolve(targets.map(unseen)),
    // Accounts cannot be told apart, so one stands for all.
    scopeOf: () => Promise.resolve(''),
  }
}

async function locate(subject: Subject): Promise<Target> {
  const { address, type, values } = subject
  const key = await keyOf(subject)
  const given = idFromMessage(subject)
  const name = key?.name ?? textAt(values, 'name')
  return {
    name: { platform: cloudTraits.name, kind: type, name: name ?? address },
    label: name === undefined ? address : `${type} ${name}`,
    abilities: [],
    importId: given ?? key?.id,
    idPlaceholder: idPlaceholder(subject),
    importObstacle: importObstacle(type),
    needsValues: subject.class === 'already-exists' && !given && key?.lacksValues === true,
  }
}

function unseen({ name }: Target): Sighting {
  return { kind: 'blind', reason: `tf-recover has no way to look at objects of type ${name.kind}` }
}
