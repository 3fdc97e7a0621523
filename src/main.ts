// The bundle's one entry. Each launcher in dist/ calls one of these, and loads nothing else.
import { setFrontEnd } from './messages/inputs.js'

export async function action(): Promise<void> {
  await (await import('./action.js')).main()
}

export async function post(): Promise<void> {
  // A step that has ended by itself has emptied this.
  if (!process.env.STATE_scratch) return
  await (await import('./post.js')).main()
}

export async function cli(): Promise<void> {
  setFrontEnd('cli')
  await (await import('./cli.js')).main(process.argv.slice(2))
}

export async function cleanup(): Promise<void> {
  // The run that has started it gives its own front end last.
  if (process.argv.at(-1) === 'cli') setFrontEnd('cli')
  await (await import('./cleanup.js')).main(process.argv.slice(2))
}
