import { textAt } from '../../support/json.js'
import type { Reader } from '../reader.js'
import type { Account } from '../target.js'

const SOURCES = ['aws_caller_identity', 'aws_partition', 'aws_region']

/** Where the provider of an AWS resource acts. */
export async function accountOf(reader: Reader, address: string): Promise<Account> {
  const [caller, partition, region] = await reader.readData(address, SOURCES)
  return {
    account: textAt(caller, 'account_id') ?? '',
    partition: textAt(partition, 'partition') ?? '',
    // Before version 6, the provider calls it `name`.
    region: textAt(region, 'region') ?? textAt(region, 'name') ?? '',
  }
}
