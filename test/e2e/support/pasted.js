import { launch } from '../../lab/process.js'

/** Runs the command of a piece of advice as it is given, from the root of the workspace. */
export async function runPasted(stack, { snippet }) {
  const options = { cwd: stack.workspace, env: stack.env }
  const { code, log } = await launch('sh', ['-ec', snippet.code], options)
  expect({ language: snippet.language, code, log }).toMatchObject({ language: 'sh', code: 0 })
}
