import { statusOf } from '../../../../../src/platforms/cloud/status/status.js'
import { Records } from '../../../../../src/platforms/records/records.js'
import { parseRulesFile } from '../../../../../src/settings/rules-parser.js'

const computed = { isComputed: () => true }
const configured = { isComputed: () => false }
const meaningOf = (type, values, { isComputed, own } = computed) =>
  statusOf(new Records(own).of(type), values, isComputed)?.meaning

describe('a type whose record has a status', () => {
  test('gives the attribute and the value as the provider wrote it', () => {
    expect(
      statusOf(new Records().of('aws_vpc_endpoint'), { state: 'Available' }, () => true),
    ).toEqual({
      attribute: 'state',
      value: 'Available',
      meaning: 'ready',
    })
  })

  const run = (state) => ({ terminal_condition: [{ state }] })
  test.each([
    ['aws_eks_cluster', { status: 'ACTIVE' }, 'ready'],
    ['aws_eks_cluster', { status: 'CREATING' }, 'pending'],
    ['aws_eks_cluster', { status: 'FAILED' }, 'failed'],
    ['aws_eks_cluster', { status: 'DELETING' }, 'deleting'],
    ['aws_eks_cluster', { status: 'A_LATER_STATUS' }, 'pending'],
    ['aws_eks_cluster', { status: 'AVAILABLE' }, 'pending'],
    ['aws_eks_cluster', { status: '' }, undefined],
    ['aws_eks_cluster', { status: null, state: 'ACTIVE' }, undefined],
    ['aws_eks_node_group', { status: 'DEGRADED' }, 'failed'],
    ['aws_instance', { instance_state: 'terminated' }, 'gone'],
    ['aws_db_instance', { status: 'storage-optimization' }, 'ready'],
    ['aws_db_instance', { status: 'backing-up' }, 'pending'],
    ['aws_cloudfront_distribution', { status: 'InProgress' }, 'pending'],
    ['aws_backup_framework', { status: 'ACTIVE', deployment_status: 'FAILED' }, 'failed'],
    ['aws_vpc_endpoint', { state: 'pendingAcceptance' }, 'pending'],
    ['aws_codebuild_fleet', { status: [{ status_code: 'ACTIVE' }] }, 'ready'],
    ['aws_codebuild_fleet', { status: [] }, undefined],
    ['google_cloud_run_v2_service', run('CONDITION_SUCCEEDED'), 'ready'],
    [
      'google_cloud_run_v2_service',
      { ...run('CONDITION_SUCCEEDED'), reconciling: true },
      'pending',
    ],
    ['google_alloydb_instance', { state: 'READY', reconciling: false }, 'ready'],
    ['google_alloydb_instance', { state: 'FAILED', reconciling: true }, 'failed'],
    [
      'azurerm_data_protection_backup_instance_mysql_flexible_server',
      { protection_state: 'ProtectionError' },
      'failed',
    ],
    ['ibm_is_lb', { status: 'delete_pending' }, 'deleting'],
    ['ibm_is_vpn_gateway', { status: 'available', lifecycle_state: 'pending' }, 'pending'],
  ])('%s with %j is %s', (type, values, meaning) => {
    expect(meaningOf(type, values)).toBe(meaning)
  })

  test('has no status where the provider takes the attribute as an argument', () => {
    expect(meaningOf('aws_eks_cluster', { status: 'ACTIVE' }, configured)).toBeUndefined()
  })

  test('is asked about by the top of a nested path', () => {
    const isComputed = (attribute) => attribute === 'status'
    const values = { status: [{ status: 'CLAIMED' }] }
    expect(meaningOf('aws_connect_phone_number', values, { isComputed })).toBe('ready')
  })

  test.each([
    ['aws_ecs_task_set', { status: 'ACTIVE' }],
    ['aws_synthetics_canary', { status: 'READY' }],
    ['google_spanner_database', { state: 'READY' }],
    ['azurerm_search_shared_private_link_service', { status: 'Pending' }],
    ['ibm_resource_instance', { status: 'active' }],
  ])('%s has no status, though %j reads like one', (type, values) => {
    expect(meaningOf(type, values)).toBeUndefined()
    expect(meaningOf('acme_kiln', values)).toBeDefined()
  })
})

describe('any other type', () => {
  test.each([
    [{ status: 'Available' }, 'ready'],
    [{ state: 'ACTIVE' }, 'ready'],
    [{ provisioning_state: 'Succeeded' }, 'ready'],
    [{ provisioning_state: 'Failed', state: 'Ready' }, 'failed'],
    [{ state: 'create-in-progress' }, 'pending'],
    [{ status: 'CREATE_FAILED' }, 'failed'],
    [{ status: 'deleting' }, 'deleting'],
    [{ status: 'DELETED' }, 'gone'],
    [{ state: 'ACTIVE', reconciling: true }, 'pending'],
    [{ status: 'active', state: 'updating' }, 'pending'],
    [{ status: 'pending', state: 'failed' }, 'failed'],
    [{ status: 'active', state: '' }, 'ready'],
    [{ status: 'active', state: 'warming' }, undefined],
    [{ status: 'warming', state: 'failed' }, 'failed'],
    [{ status: 'inactive' }, undefined],
    [{ status: 'not ready' }, undefined],
    [{ state: 'ENABLED' }, undefined],
    [{ state: 'RUNNING' }, undefined],
    [{ status: '' }, undefined],
    [{ status: true }, undefined],
    [{ status: [{ state: 'ACTIVE' }] }, undefined],
    [{ replication_status: 'ACTIVE', tags: { status: 'active' } }, undefined],
    [null, undefined],
  ])('with %j is %s', (values, meaning) => {
    expect(meaningOf('acme_kiln', values)).toBe(meaning)
  })

  test('gets no status from an argument named `state`', () => {
    expect(meaningOf('acme_kiln', { state: 'ACTIVE' }, configured)).toBeUndefined()
    const isComputed = (attribute) => attribute === 'status'
    expect(meaningOf('acme_kiln', { state: 'Ohio', status: 'ready' }, { isComputed })).toBe('ready')
  })
})

describe("a user's rule", () => {
  const { records: own } = parseRulesFile(
    `version: 1
readiness:
  - { type: acme_kiln, attribute: health.phase, ready: [Hot], failed: [Cracked], deleting: [Cooling] }
  - { type: acme_rack, attribute: "shelf[1].loaded", ready: [true], failed: [] }
  - { type: acme_*, attribute: code, ready: [200], failed: [500] }
  - { type: aws_eks_cluster, attribute: status, ready: [UPDATING], failed: [] }
  - { type: aws_ecs_task_set, attribute: stability_status, ready: [STEADY_STATE], failed: [] }`,
    'rules.yml',
  )

  test.each([
    ['acme_kiln', { health: [{ phase: 'HOT' }] }, 'ready'],
    ['acme_kiln', { health: { phase: 'cracked' } }, 'failed'],
    ['acme_kiln', { health: { phase: 'Cooling' } }, 'deleting'],
    ['acme_kiln', { health: { phase: 'Warm' }, code: 200 }, 'pending'],
    ['acme_kiln', { health: [{ phase: 'Hot' }, { phase: 'Cracked' }] }, undefined],
    ['acme_kiln', { status: 'ready' }, undefined],
    ['acme_rack', { shelf: [{ loaded: false }, { loaded: true }] }, 'ready'],
    ['acme_rack', { shelf: [{ loaded: true }, { loaded: false }] }, 'pending'],
    ['acme_wheel', { code: 200 }, 'ready'],
    ['other_acme_wheel', { code: 200 }, undefined],
    ['aws_eks_cluster', { status: 'ACTIVE' }, 'pending'],
    ['aws_ecs_task_set', { stability_status: 'STEADY_STATE' }, 'ready'],
    ['aws_eks_node_group', { status: 'ACTIVE' }, 'ready'],
  ])('comes first: %s with %j is %s', (type, values, meaning) => {
    expect(meaningOf(type, values, { ...computed, own })).toBe(meaning)
  })
})
