import { ruleSet } from '../rule.js'

export const github = ruleSet('GitHub', {
  'github-exists': {
    class: 'already-exists',
    reason: 'GitHub says that the repository or the organization already has this object.',
    advice: 'If this configuration should manage it, import it. Otherwise choose another name.',
    match:
      /Name already protected|Refusing to overwrite existing file|Pages is already enabled|wasn't supplied/,
  },
  'github-query-failed': {
    class: 'transient',
    reason: "GitHub's GraphQL API had an internal error.",
    advice: "If it keeps failing, check GitHub's status page.",
    match:
      /Something went wrong while executing your query|couldn't respond to your request in time/,
  },
})
