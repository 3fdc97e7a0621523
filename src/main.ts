// The bundle's one entry. Each launcher in dist/ calls one of these, and loads nothing else.

export async function action(): Promise<void> {
  const { main } = await import('./action.js')
  await main()
}

export async function post(): Promise<void> {
  // A step that has ended by itself has emptied this.
  if (!process.env.STATE_scratch) return
  const { main } = await import('./post.js')
  await main()
}

export async function cli(): Promise<void> {
  const { main } = await import('./cli.js')
  await main(process.argv.slice(2))
}

export async function shim(): Promise<void> {
  const { main } = await import('./shim.js')
  await main(process.argv.slice(2))
}
