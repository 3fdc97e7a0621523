import { existsSync } from 'node:fs'

/**
 * The shell that stands between a suite and Terraform. Dash drops every variable that it has no name
 * for, such as `TF_VAR_my-size`. In POSIX mode, Bash reads no start-up file.
 */
export function shell(): [program: string, ...options: string[]] {
  return existsSync('/bin/bash') ? ['/bin/bash', '--posix'] : ['/bin/sh']
}
