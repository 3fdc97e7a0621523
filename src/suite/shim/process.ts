// How the run starts the processes that stand between a suite and Terraform.
import { existsSync, writeFileSync } from 'node:fs'

/** The signal that tells a cleanup process to kill its providers. */
export const HURRY_SIGNAL = 'SIGUSR2'

/** The first argument of a shim that is to destroy a stack for `cleanup`. */
export const CLEANUP_FLAG = '--cleanup'

/**
 * Prefers Bash, because Dash drops variables that are not valid names, such as `TF_VAR_my-size`. In
 * POSIX mode, Bash reads no start-up file.
 */
export function shell(): [program: string, ...options: string[]] {
  return hasBash() ? ['/bin/bash', '--posix'] : ['/bin/sh']
}

export const hasBash = () => existsSync('/bin/bash')

export function writeScript(file: string, lines: readonly string[]): void {
  writeFileSync(file, [`#!${shell().join(' ')}`, ...lines, ''].join('\n'), { mode: 0o700 })
}
