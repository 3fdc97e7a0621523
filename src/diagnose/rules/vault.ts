import { ruleSet } from '../rule.js'
import { NOT_A_MISTAKE } from './vocabulary.js'

export const vault = ruleSet('Vault', {
  'vault-unconfigured': {
    class: 'permanent',
    reason: "The provider tried Vault's default address on localhost, where nothing is listening.",
    advice: 'Set `address` in the provider block, or the `VAULT_ADDR` environment variable.',
    match: /(?:localhost|127\.0\.0\.1|\[::1\]):8200: \w{1,10}: (?:connection refused|No conn)/,
  },
  'vault-not-ready': {
    class: 'not-ready',
    reason: 'Vault, or the mount, is not serving requests yet.',
    advice: 'If it keeps failing, check that Vault is unsealed and has an active node.',
    match: [
      /Vault is sealed|local node not active|required index state not present|no active Vault instance/,
      /Upgrading from \S{1,20} to versioned data|Waiting for the primary to upgrade/,
    ],
  },
  'vault-backend-refused': {
    class: 'permanent',
    tier: 'symptom',
    reason:
      'A secrets engine or an auth method rejected the request. Vault reports that with status 500.',
    advice: 'Correct what the error names, in this resource or in the configuration of its mount.',
    match: /Code: 500\. Errors: \S/,
    unless: NOT_A_MISTAKE,
  },
})
