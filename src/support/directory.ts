import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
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

/** The path without symbolic links, or as it is if it no longer exists. */
export function realPathOf(file: string): string {
  return unlessThrown(() => realpathSync(file)) ?? file
}

/** Whether `file` is `folder`, or lies below it. */
export function isWithin(file: string, folder: string): boolean {
  return path.relative(folder, file).split(path.sep)[0] !== '..'
}

/** A file's text, or '' if there is no such file. */
export function textIfThere(file: string): string {
  return existsSync(file) ? readFileSync(file, 'utf8') : ''
}
