// A run passes the same flags to many commands. If a flag names a pipe, the first command drains
// it, and the others would read nothing and plan with default values.
import { readdirSync, readFile, realpathSync, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { input } from '../../messages/inputs.js'
import { messageOf, unlessThrown, UserError } from '../../support/errors.js'
import type { Scratch } from '../../support/scratch.js'
import { onAbort } from '../../support/signals.js'
import type { Flag } from './flags.js'

const FILE_FLAGS = ['var-file', 'target-file', 'exclude-file', 'backend-config']

/** The file descriptor that a path such as `/dev/fd/63` names. Children may not inherit it. */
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
  // The descriptor may belong to the process that called the shim, so `stat` cannot check it.
  if (descriptorOf(file) !== undefined) return file
  const status = unlessThrown(() => statSync(file))
  // If `stat` fails, leave it to Terraform to report the problem.
  return !status || status.isDirectory() || status.isFile() ? undefined : file
}

/** The variable files that Terraform loads automatically, in order. The first two may not exist. */
export function automaticVariableFiles(directory: string): string[] {
  const automatic = readdirSync(directory).filter((name) => /\.auto\.tfvars(\.json)?$/.test(name))
  return ['terraform.tfvars', 'terraform.tfvars.json', ...automatic.sort()]
}

/** Throws for a pipe or a device. For files that Terraform finds by name, where no copy helps. */
export function refuseStream(file: string, instead: string): void {
  if (!isStream(file)) return
  throw new UserError(
    `${file} is a pipe or a device, which a run cannot read more than once. ${instead}.`,
  )
}

export function isStream(file: string): boolean {
  try {
    const status = statSync(file)
    return status.isCharacterDevice() ? realpathSync(file) !== '/dev/null' : status.isFIFO()
  } catch {
    // Leave it to Terraform to report an unreadable file.
    return false
  }
}

interface Place {
  directory: string
  scratch: Scratch
  cancel: AbortSignal
}

/**
 * Flags that give every command of a run the same variables, with pipes replaced by copies. Throws
 * if an automatically loaded variable file is a pipe.
 */
export async function withLastingFiles(flags: readonly Flag[], place: Place): Promise<Flag[]> {
  const instead = `Make it a regular file, or give it another name and list it in ${input('var-files')}`
  for (const name of automaticVariableFiles(place.directory)) {
    refuseStream(path.join(place.directory, name), instead)
  }
  return withCopies(flags, place)
}

/** The flags, with a private copy in place of each file that can be read only once. */
async function withCopies(flags: readonly Flag[], place: Place): Promise<Flag[]> {
  const { directory, scratch, cancel } = place
  const copies = new Map<string, string>()
  const lasting: Flag[] = []
  for (const flag of flags) {
    const file = onceOnlyFile(flag, directory)
    if (file !== undefined && !copies.has(file)) {
      // Keep the base name: Terraform uses the extension to recognise JSON.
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
