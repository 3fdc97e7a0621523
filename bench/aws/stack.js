import { AWS_PROVIDER, unique } from '../../test/lab/index.js'
import { withoutTuning, withWholeProvider } from '../support/stack.js'

export const SIZE = 10

/** Log groups, whose provider Terraform starts whole. */
export function createLogGroups(aws) {
  const main = `resource "aws_cloudwatch_log_group" "many" {
    count = ${SIZE}
    name  = "${unique('app')}-\${count.index}"
  }`
  const env = withWholeProvider('aws', AWS_PROVIDER)
  return withoutTuning(aws.createStack({ attached: false, env, files: { 'main.tf': main } }))
}
