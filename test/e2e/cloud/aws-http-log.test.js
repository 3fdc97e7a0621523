import { startAws } from '../../lab/index.js'
import { expectRecovered, WAITING } from '../support/results.js'
import { block } from './aws-objects.js'

const table = (name) =>
  block(
    'aws_dynamodb_table',
    name,
    `name = "${name}"
    billing_mode = "PAY_PER_REQUEST"
    hash_key = "id"
    attribute {
      name = "id"
      type = "S"
    }`,
  )

test('a DynamoDB table in "adopt" is imported if it is active, and awaited if it is being deleted', async () => {
  const aws = await startAws()
  const call = (operation, input) => aws.call('dynamodb', `DynamoDB_20120810.${operation}`, input)
  for (const TableName of ['active', 'leaving']) {
    await call('CreateTable', {
      TableName,
      BillingMode: 'PAY_PER_REQUEST',
      KeySchema: [{ AttributeName: 'id', KeyType: 'HASH' }],
      AttributeDefinitions: [{ AttributeName: 'id', AttributeType: 'S' }],
    })
  }
  const isRead = ({ operation, body }) => operation === 'DescribeTable' && body.includes('leaving')
  const deleting = aws.rewrite(isRead, '"ACTIVE"', '"DELETING"')
  const files = { 'main.tf': table('active') + table('leaving') }
  const stack = aws.createStack({ files, logged: true })

  const adopt = 'aws_dynamodb_table.active\naws_dynamodb_table.leaving'
  const running = stack.action({ command: 'apply', adopt })
  await running.waitFor(WAITING)
  expect(await stack.state()).not.toContain('aws_dynamodb_table.leaving')
  await call('DeleteTable', { TableName: 'leaving' })
  deleting.end()

  expectRecovered(await running)
  const made = aws.calls('CreateTable').filter(({ status }) => status === 200)
  expect(made.map(({ body }) => JSON.parse(body).TableName)).toEqual(['leaving'])
  expect(await stack.plan()).toEqual({})
})
