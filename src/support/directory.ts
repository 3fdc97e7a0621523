import { statSync } from 'node:fs'
import path from 'node:path'
import { unlessThrown } from './errors.js'

/** `directory` as the shell's `PWD` spells it, with its symbolic links, if they are the same. */
export function asShellNamesIt(directory: string, { PWD = '' }: NodeJS.ProcessEnv): string {
  return path.isAbsolute(PWD) && isSameDirectory(PWD, directory) ? PWD : directory
}

export function isSameDirectory(a: string, b: string): boolean {
  const [one, other] = [a, b].map((name) => unlessThrown(() => statSync(name)))
  return one !== undefined && one.dev === other?.dev && one.ino === other.ino
}
