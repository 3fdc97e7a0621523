// Blocks for the real AWS provider, and the same objects made without Terraform.

export const block = (type, name, body) => `resource "${type}" "${name}" {\n${body}\n}\n`

export const logGroup = (name, more = '') =>
  block('aws_cloudwatch_log_group', name, `name = "${name}"\n${more}`)

export async function createLogGroup(aws, logGroupName, retentionInDays, options) {
  const call = (operation, input) => aws.call('logs', `Logs_20140328.${operation}`, input, options)
  await call('CreateLogGroup', { logGroupName })
  if (retentionInDays) await call('PutRetentionPolicy', { logGroupName, retentionInDays })
}

export async function retentionOf(aws, name, options) {
  const input = { logGroupNamePrefix: name }
  const { logGroups } = await aws.call('logs', 'Logs_20140328.DescribeLogGroups', input, options)
  return logGroups.find(({ logGroupName }) => logGroupName === name).retentionInDays
}

const trustIn = (service) =>
  JSON.stringify({
    Statement: [{ Action: 'sts:AssumeRole', Effect: 'Allow', Principal: { Service: service } }],
    Version: '2012-10-17',
  })

export const role = (name, more = '') =>
  block(
    'aws_iam_role',
    name,
    `name = "${name}"\nassume_role_policy = ${JSON.stringify(trustIn('ec2.amazonaws.com'))}\n${more}`,
  )

export function createRole(aws, RoleName, service = 'ec2.amazonaws.com', more = {}) {
  const input = { RoleName, AssumeRolePolicyDocument: trustIn(service), ...more }
  return aws.call('iam', 'CreateRole', input)
}

/** The calls that could have changed something. */
export function writesTo(aws) {
  return aws.calls(({ operation }) => !/^(GET |HEAD |Get|List|Describe)/.test(operation))
}
