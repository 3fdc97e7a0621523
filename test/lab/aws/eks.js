// The slow type that the tests of timeouts use.
import { ACCOUNT } from './moto.js'

const ROLE = `arn:aws:iam::${ACCOUNT}:role/cluster`
const SUBNETS = ['subnet-0a', 'subnet-0b']

/** The block of `aws_eks_cluster.NAME`, with `more` inside it. */
export function eksCluster(name, more = '') {
  return `resource "aws_eks_cluster" "${name}" {
  name     = "${name}"
  role_arn = "${ROLE}"
  vpc_config {
    subnet_ids = ${JSON.stringify(SUBNETS)}
  }
  ${more}
}
`
}

/** Makes that cluster without Terraform. */
export function createEksCluster(aws, name) {
  const cluster = { name, roleArn: ROLE, resourcesVpcConfig: { subnetIds: SUBNETS } }
  return aws.call('eks', 'POST /clusters', cluster)
}

/** Shows the cluster in `status`, such as `CREATING` or `FAILED`, until the fault ends. */
export function showEksStatus(aws, name, status) {
  return aws.rewrite(`GET /clusters/${name}`, '"ACTIVE"', `"${status}"`)
}

/**
 * Keeps an update of the cluster's configuration in progress until `end()`. An update needs this
 * even to succeed: the emulator's reply has no `update`, and the provider crashes on that.
 */
export function slowEksUpdate(aws, name) {
  let status = 'InProgress'
  const update = () => ({ update: { id: 'update', status } })
  aws.rewrite(`POST /clusters/${name}/update-config`, /^.+$/gs, () => JSON.stringify(update()))
  aws.answer(`GET /clusters/${name}/updates/update`, update)
  const isUpdated = () => aws.calls(`POST /clusters/${name}/update-config`).length > 0
  const isRead = ({ operation }) => operation === `GET /clusters/${name}` && isUpdated()
  const shown = aws.rewrite(isRead, '"ACTIVE"', '"UPDATING"')
  return {
    end() {
      status = 'Successful'
      shown.end()
    },
  }
}

/**
 * Accepts a delete, and then shows the cluster as `DELETING` until `end()` removes it. The provider
 * pauses for a minute before it first looks.
 */
export function slowEksDelete(aws, name) {
  const accepted = aws.answer(`DELETE /clusters/${name}`, { cluster: { name, status: 'DELETING' } })
  const isRead = ({ operation }) =>
    operation === `GET /clusters/${name}` && accepted.calls.length > 0
  const shown = aws.rewrite(isRead, '"ACTIVE"', '"DELETING"')
  return {
    async end() {
      await aws.call('eks', `DELETE /clusters/${name}`)
      for (const fault of [accepted, shown]) fault.end()
    },
  }
}
