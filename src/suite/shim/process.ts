// How the run starts the processes that stand between a suite and Terraform.
import { existsSync, writeFileSync } from 'node:fs'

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
