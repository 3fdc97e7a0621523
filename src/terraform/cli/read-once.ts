// A run gives its flags to many commands. A pipe among their files would be full for the first
// and empty for the rest, which would then plan with the defaults.
import { readFile, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { messageOf, UserError } from '../../support/errors.js'
import type { Scratch } from '../../support/scratch.js'
import { onAbort } from '../../support/signals.js'
import type { Flag } from './flags.js'

const FILE_FLAGS = ['var-file', 'target-file', 'exclude-file', 'backend-config']

/** The descriptor of this process that a path stands for. No child is sure to have it too. */
export function descriptorOf(file: string): number | undefined {
  if (file === '/dev/stdin') return 0
  const digits = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(file)?.[1]
  return digits === undefined ? undefined : Number(digits)
}

/** The file that a flag names, if it cannot be read again by that name. */
export function onceOnlyFile({ name, value }: Flag, directory: string): string | undefined {
  const isSetting = name === 'backend-config' && value?.includes('=')
  if (!value || !FILE_FLAGS.includes(name) || isSetting) return undefined
  const file = path.resolve(directory, value)
  try {
    const status = statSync(file)
    const isLasting = status.isDirectory() || (status.isFile() && descriptorOf(file) === undefined)
    return isLasting ? undefined : file
  } catch {
    // Terraform says what is wrong with it.
    return undefined
  }
}

/** The flags, with a private copy in place of each file that can be read only once. */
export async function withLastingFiles(
  flags: readonly Flag[],
  { directory, scratch, cancel }: { directory: string; scratch: Scratch; cancel: AbortSignal },
): Promise<Flag[]> {
  const copies = new Map<string, string>()
  const lasting: Flag[] = []
  for (const flag of flags) {
    const file = onceOnlyFile(flag, directory)
    if (file !== undefined && !copies.has(file)) {
      // Its name says whether it is JSON.
      const copy = scratch.file(path.basename(file))
      writeFileSync(copy, await drain(file, cancel), { mode: 0o600 })
      copies.set(file, copy)
    }
    lasting.push(file === undefined ? flag : { ...flag, value: copies.get(file) })
  }
  return lasting
}

function drain(file: string, cancel: AbortSignal): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const fail = (error: unknown) =>
      reject(new UserError(`${file} cannot be read: ${messageOf(error)}`))
    // A pipe that nobody writes to never ends.
    const stopListening = onAbort(cancel, () => fail(cancel.reason))
    readFile(descriptorOf(file) ?? file, (error, content) => {
      stopListening()
      if (error) fail(error)
      else resolve(content)
    })
  })
}
