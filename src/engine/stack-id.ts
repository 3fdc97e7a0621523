import path from 'node:path'
import type { Run } from '../runtime/runtime.js'
import { sha256 } from '../support/digest.js'
import { textAt } from '../support/json.js'
import { identityOf, type StateLocation } from '../terraform/state/location.js'
import { placeOf } from '../terraform/state/place.js'

/**
 * Identifies a stack by where its state is kept. Unlike a lineage, this ID exists before the first
 * apply. It is a hash, so it reveals none of the backend's settings.
 */
export function stackIdOf(
  location: StateLocation,
  { settings: { directory }, runtime: { env } }: Run,
) {
  const { type, config } = location
  const settings =
    type === 'local'
      ? [path.resolve(directory, textAt(config, 'path') ?? 'terraform.tfstate')]
      : [config, ...placeOf(location, env, directory)]
  // `identityOf` drops credentials only at the top level, so each part is passed separately.
  const parts = settings.map((one) => identityOf({ ...location, config: one }))
  return sha256(JSON.stringify(parts)).slice(0, 12)
}
