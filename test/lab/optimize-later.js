// Jest, the checks and the simulators run much code a little each, and V8 spends more on optimizing
// that code than it gets back. Importing this makes V8 wait longer, and then do less.
import { setFlagsFromString } from 'node:v8'

const isNode20 = process.versions.node.startsWith('20.')
setFlagsFromString(
  isNode20 ? '--interrupt-budget=1000000' : '--invocation-count-for-turbofan=20000',
)
setFlagsFromString('--no-turbo-inlining')
// Other tests have the other cores.
setFlagsFromString('--no-parallel-scavenge')
