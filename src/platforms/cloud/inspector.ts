import { textAt } from '../../support/json.js'
import type { Handle, Platform, Subject } from '../platform.js'
import { idPlaceholder, keyOf } from './import-ids.js'
import { idFromMessage, importObstacle } from './message-ids.js'

/** Every other resource. Its object cannot be looked at, but its import ID can often be told. */
export const cloudPlatform: Platform = {
  handles: () => true,
  locate: handleFor,
}

async function handleFor(subject: Subject): Promise<Handle> {
  const { address, type, values } = subject
  const key = await keyOf(subject)
  const given = idFromMessage(subject)
  const name = key?.name ?? textAt(values, 'name')
  const reason = `tf-recover has no way to look at objects of type ${type}`
  return {
    label: name === undefined ? address : `${type} ${name}`,
    importId: given ?? key?.id,
    idPlaceholder: idPlaceholder(subject),
    importObstacle: importObstacle(type),
    needsValues: subject.class === 'already-exists' && !given && key?.lacksValues === true,
    look: () => Promise.resolve({ kind: 'blind', reason }),
  }
}
