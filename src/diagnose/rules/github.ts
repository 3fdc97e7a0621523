import { ruleSet } from '../rule.js'

export const github = ruleSet('GitHub', {
  'github-exists': {
    class: 'already-exists',
    reason: 'The repository or the organization has this already, and it is not in state.',
    advice: 'If it belongs to this configuration, import it; else rename it.',
    match:
      /Name already protected|Refusing to overwrite existing file|Pages is already enabled|wasn't supplied/,
  },
  'github-query-failed': {
    class: 'transient',
    reason: "GitHub's GraphQL API failed on its side.",
    advice: "If it persists, look at GitHub's status page.",
    match:
      /Something went wrong while executing your query|couldn't respond to your request in time/,
  },
})
