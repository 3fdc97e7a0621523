import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { shellWord } from '../../support/text.js'
import { shell } from './shell.js'

/** Subcommands that are quick and leave state alone, so that nothing need guard them. */
const HARMLESS = "'' | version | show | validate | fmt | graph | providers | metadata"

export interface Shims {
  /** To go first on `PATH`. */
  directory: string
  /** What the command line of each running shim holds, and no other does. */
  mark: string
}

/**
 * Writes a launcher for each engine, by name. `program` is the shim's entry point, and `engines` has
 * the real executables: they are found beforehand, so a launcher can never find itself.
 */
export function installShims(
  exchange: string,
  program: string,
  engines: ReadonlyMap<string, string>,
  everyOutput = false,
): Shims {
  const directory = path.join(exchange, 'bin')
  mkdirSync(directory, { recursive: true })
  for (const [name, file] of engines) {
    const real = `exec ${shellWord(file)} "$@"`
    const shim = `exec ${[process.execPath, program, exchange, file].map(shellWord).join(' ')} "$@"`
    writeScript(path.join(directory, name), [
      ...leavePath(directory),
      `[ "\${TF_RECOVER_SHIM-}" = off ] && ${real}`,
      'for tf_recover_word; do',
      '  case $tf_recover_word in -*) tf_recover_word= ;; *) break ;; esac',
      'done',
      `case \${tf_recover_word-} in ${HARMLESS}) ${real} ;; esac`,
      // Only what Terragrunt reads of a dependency, or a script hands on, is of interest.
      ...(everyOutput
        ? []
        : [
            `case $tf_recover_word$PWD in output*/.terragrunt-cache/*) ;; output/*)`,
            `  case " $* " in *' -raw '*) ;; *) ${real} ;; esac`,
            'esac',
          ]),
      shim,
    ])
    // A tf-recover that the suite itself starts steps around a wrapper that has this beside it.
    writeScript(path.join(directory, `${name}-bin`), [...leavePath(directory), real])
  }
  return { directory, mark: `${program} ${exchange} ` }
}

/** So that a version manager or a provisioner that calls `terraform` in turn gets the real one. */
function leavePath(directory: string): string[] {
  const entry = shellWord(`:${directory}:`)
  return [
    'PATH=:$PATH:',
    `while [ "\${PATH#*${entry}}" != "$PATH" ]; do PATH=\${PATH%%${entry}*}:\${PATH#*${entry}}; done`,
    'PATH=${PATH#:}',
    'PATH=${PATH%:}',
  ]
}

export function writeScript(file: string, lines: readonly string[]): void {
  writeFileSync(file, [`#!${shell().join(' ')}`, ...lines, ''].join('\n'), { mode: 0o700 })
}
