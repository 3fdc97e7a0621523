// The knowing script's `aws eks wait`, since the lab has no AWS CLI: node wait.js NAME ACTIVE|gone
import { until } from '../../test/lab/util.js'
import { describeCluster } from './cluster.js'

const [name, wanted] = process.argv.slice(2)
const status = async () =>
  (await describeCluster(process.env.AWS_ENDPOINT_URL, name))?.status ?? 'gone'

await until(async () => (await status()) === wanted, { interval: 250 })
