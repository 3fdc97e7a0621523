import fs from 'node:fs'
import { basename, join } from 'node:path'
import { temporaryFolder, tools } from '../../lab/index.js'

/** A `tool` for a stack, which lists the commands that it is given. */
export function countingTool(real = tools.terraform) {
  const folder = temporaryFolder()
  const [tool, list] = [basename(real), 'commands'].map((name) => join(folder, name))
  fs.writeFileSync(tool, `#!/bin/sh\necho "$*" >> "${list}"\nexec "${real}" "$@"\n`, {
    mode: 0o755,
  })

  /** The action's result, with its `commands`, and the `plans` among them. */
  async function counted(start) {
    fs.writeFileSync(list, '')
    const result = await start()
    const commands = fs.readFileSync(list, 'utf8').trim().split('\n')
    return { ...result, commands, plans: commands.filter((line) => line.startsWith('plan ')) }
  }
  return { tool, counted }
}
