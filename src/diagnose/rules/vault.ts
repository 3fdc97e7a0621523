import { ruleSet } from '../rule.js'
import { NOT_A_MISTAKE } from './vocabulary.js'

export const vault = ruleSet('Vault', {
  'vault-unconfigured': {
    class: 'permanent',
    reason: "Nothing listens at Vault's default address, on localhost.",
    advice: "Set the provider's `address`, or `VAULT_ADDR`.",
    match: /(?:localhost|127\.0\.0\.1|\[::1\]):8200: \w{1,10}: (?:connection refused|No conn)/,
  },
  'vault-not-ready': {
    class: 'not-ready',
    reason: 'Vault, or the mount, is not serving requests yet.',
    advice: 'If it persists, check that Vault is unsealed and has an active node.',
    match: [
      /Vault is sealed|local node not active|required index state not present|no active Vault instance/,
      /Upgrading from \S{1,20} to versioned data|Waiting for the primary to upgrade/,
    ],
  },
  'vault-backend-refused': {
    class: 'permanent',
    tier: 'symptom',
    reason: 'A secrets engine or an auth method refused the request; Vault sends that as a 500.',
    advice: 'Correct what the message names, in the request or in the configuration of the mount.',
    match: /Code: 500\. Errors: \S/,
    unless: NOT_A_MISTAKE,
  },
})
