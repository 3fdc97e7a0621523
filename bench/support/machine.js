import { execFileSync } from 'node:child_process'
import os from 'node:os'
import { cluster, tools } from '../../test/lab/index.js'
import { GROUPS } from '../../test/lab/tools.js'

// The build on conda-forge does not know its own version.
const TERRAGRUNT = GROUPS.companions.find(({ name }) => name === 'terragrunt')

/** The hardware and the versions, in a sentence. `server` is what stood in place of the cluster. */
export async function describeMachine(node, server) {
  const processor = `${os.availableParallelism()} cores of ${os.cpus()[0].model.trim()}`
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`
  const versions = [
    `Node ${versionOf(node)}`,
    `Terraform ${versionOf(tools.terraform)}`,
    `Terragrunt ${TERRAGRUNT.version}`,
    server ?? `Kubernetes ${numberIn((await cluster.get('/version')).gitVersion)}`,
  ]
  return `Measured on ${processor}, ${memory}, ${os.type()} ${os.arch()}, with ${versions.join(', ')}.`
}

const numberIn = (text) => /\d+\.\d+\.\d+/.exec(text)[0]

function versionOf(program) {
  const env = { CHECKPOINT_DISABLE: '1' }
  return numberIn(execFileSync(program, ['--version'], { env, encoding: 'utf8' }))
}
