import { createStack } from '../../lab/index.js'

export const FILE = { 'plan-file': 'plans/reviewed.tfplan' }
export const APPLY = { ...FILE, command: 'apply', 'recovery-timeout': '5s' }

export const dataStack = (input = 1) =>
  createStack({
    provider: null,
    files: { 'main.tf': `resource "terraform_data" "it" { input = ${input} }` },
  })
