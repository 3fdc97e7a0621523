import type { Subject } from '../target.js'

/** Types that Google's provider cannot import, although their errors name an object of theirs. */
const NO_IMPORTER = new Set([
  'google_dataproc_cluster',
  'google_dataproc_job',
  'google_vertex_ai_dataset',
  'google_workflows_workflow',
])

const TAKEN_IN_AZURE =
  /resource with the ID "([^"]+)" already exists(?:.*? documentation for "(\w+)")?/is

/** The ID that an "already exists" error gives, if it is surely that of this very resource. */
export function idFromMessage({ type, values, message }: Subject): string | undefined {
  if (!mayNameIdInMessage(type)) return undefined
  if (type.startsWith('azure')) {
    const [, id, named = type] = TAKEN_IN_AZURE.exec(message) ?? []
    return named === type ? id : undefined
  }
  const path = /(projects\/[\w.:-]+(?:\/[\w.@-]+)+)['"]? already exists/i.exec(message)?.[1]
  // The path may be that of a part, such as an instance's disk, which often shares its name.
  const [collection = '', name] = path?.split('/').slice(-2) ?? []
  const isNamed = Object.entries(values).some(
    ([attribute, value]) => /^name$|_id$/.test(attribute) && value === name,
  )
  return isNamed && isCollectionOf(type, collection) ? path : undefined
}

export function mayNameIdInMessage(type: string): boolean {
  return type.startsWith('azure') || (type.startsWith('google_') && !NO_IMPORTER.has(type))
}

/** Why no ID can import a resource of this type, and what to do instead. */
export function importObstacle(type: string): string | undefined {
  if (!/^google_compute_instance_from_(template|machine_image)$/.test(type)) return undefined
  return (
    `The provider has no import for ${type}. Give it another name or, to keep this instance, ` +
    'declare it as a google_compute_instance and use that address below.'
  )
}

/** Whether a type's last words are the collection's singular, as for `…_ssl_policy`, `sslPolicies`. */
function isCollectionOf(type: string, collection: string): boolean {
  const words = type.split('_')
  return words.some((_, from) => {
    const noun = words.slice(from).join('')
    return [`${noun}s`, `${noun}es`, noun.replace(/y$/, 'ies')].includes(collection.toLowerCase())
  })
}
