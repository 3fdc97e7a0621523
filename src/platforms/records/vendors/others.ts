import type { Group } from '../group.js'

export const others: readonly Group[] = [
  { naming: 'put', isWhole: true, isReadyAtOnce: true, types: 'local_file local_sensitive_file' },
  { types: { github_repository: '{name}' } },
]
