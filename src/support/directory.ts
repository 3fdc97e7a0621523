import { statSync } from 'node:fs'
import path from 'node:path'

/** `directory` by the name that a shell's `PWD` has for it, which keeps symbolic links. */
export function asShellNamesIt(directory: string, { PWD = '' }: NodeJS.ProcessEnv): string {
  return path.isAbsolute(PWD) && isSameDirectory(PWD, directory) ? PWD : directory
}

export function isSameDirectory(a: string, b: string): boolean {
  try {
    const [one, other] = [statSync(a), statSync(b)]
    return one.dev === other.dev && one.ino === other.ino
  } catch {
    return false
  }
}
