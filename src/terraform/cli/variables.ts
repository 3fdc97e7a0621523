// Which commands need the run's `-var` and `-var-file` flags. The other commands reject them.
import { isAtLeast, type Tool } from './tool.js'

/** The commands that load modules, and so need the variables used in a module's `source`. */
const LOAD_MODULES = ['init', 'show', 'providers', 'state', 'taint', 'validate']

/** `rootMentions` searches the root module's text. */
export function needsVariables(
  command: string,
  tool: Tool,
  rootMentions: (word: RegExp) => boolean,
): boolean {
  if (['plan', 'import', 'console', 'test'].includes(command)) return true
  // OpenTofu reads variables in backends, module sources and encryption, so in every command.
  if (tool.name === 'tofu') return isAtLeast(tool, command === 'apply' ? '1.11.0' : '1.8.0')
  // A saved plan stores all variables but ephemeral ones. Older versions reject `-var` with it.
  if (command === 'apply') return isAtLeast(tool, '1.10.0') && rootMentions(/\bephemeral\b/)
  return LOAD_MODULES.includes(command) && isAtLeast(tool, '1.15.0') && rootMentions(/\bconst\b/)
}
