// Stands in for src/support/process-table.ts, so that a case sees no real process.
export const listProcesses = () => []
