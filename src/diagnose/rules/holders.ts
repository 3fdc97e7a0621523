// A holder is an object that keeps another from being deleted, as a network interface does its subnet.
// This finds its name in the error, or gives the command that lists the likely ones.
import { textAt } from '../../support/json.js'
import { FRESH_DELETION } from './outcomes.js'

/** Whether a rule is one of those that say that something still uses the object. */
export function saysInUse(rule: string | undefined): boolean {
  return rule === FRESH_DELETION.rule || rule?.endsWith('still-in-use') === true
}

/** GKE names what it makes for a Service or an Ingress so. */
const MADE_BY_GKE = /used by \W?projects\/\S{1,300}\/k8s\d?-/

/** Whether the error names a holder that only the controllers of a cluster of this type would remove. */
export function isHolderLeftBy(type: string, message: string): boolean {
  return type === 'google_container_cluster' && MADE_BY_GKE.test(message)
}

const USED_BY =
  /\b(?:(?:in use|used|referenced) by|(?:attached|allocated) to|IDs include)(?: (?:the|an?|following|existing|resources?|instances?|listeners?)\b){0,4}:? [^\w/]{0,3}(?<holder>\/?\w[\w:./@-]{2,1000})/gi

/** The holder that an error names. A name has a digit, a dash or a slash, unlike "in use by a listener". */
export function holderNamedIn(message: string): string | undefined {
  return [...message.matchAll(USED_BY)]
    .map(({ groups }) => groups?.holder?.replace(/[.:]$/, '') ?? '')
    .find((holder) => /\w[/-]\w|\d/.test(holder))
}

const interfaces = (filter: string) =>
  `ec2 describe-network-interfaces --filters Name=${filter} --query NetworkInterfaces[].[NetworkInterfaceId,Description]`

/** By resource type, the arguments of the AWS CLI, as AWS's API models name them. `{name}` stands for an attribute. */
const AWS_LISTS: Partial<Record<string, string>> = {
  aws_subnet: interfaces('subnet-id,Values={id}'),
  aws_security_group: interfaces('group-id,Values={id}'),
  aws_vpc: interfaces('vpc-id,Values={id}'),
  aws_internet_gateway: interfaces('vpc-id,Values={vpc_id}'),
  aws_network_interface: interfaces('network-interface-id,Values={id}'),
  aws_ebs_volume: 'ec2 describe-volumes --volume-ids {id} --query Volumes[].Attachments',
  aws_acm_certificate:
    'acm describe-certificate --certificate-arn {arn} --query Certificate.InUseBy',
  aws_lb_target_group:
    'elbv2 describe-target-groups --target-group-arns {arn} --query TargetGroups[].LoadBalancerArns',
  aws_ecs_cluster: 'ecs list-tasks --cluster {name}',
  aws_eks_cluster: 'eks list-nodegroups --cluster-name {name}',
  aws_efs_file_system: 'efs describe-mount-targets --file-system-id {id}',
}

/** The words of the command that lists what usually holds an object with these values. */
export function commandListingHolders(type: string, values: unknown): string[] | undefined {
  const words = AWS_LISTS[type]
    ?.split(' ')
    .map((word) => word.replace(/\{(\w{1,40})\}/, (_, name: string) => textAt(values, name) ?? ''))
  const region = textAt(values, 'region') ?? textAt(values, 'arn')?.split(':')[3]
  return words && ['aws', ...words, ...(region ? ['--region', region] : [])]
}
