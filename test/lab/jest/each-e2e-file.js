import { startRelay } from '../plugin/on-demand.js'

await startRelay()
