// Ready values are those of the create waiters in provider 2.5.0. Many of them also stop at
// `failed` or `suspended`, which is not ready.
import type { Group } from '../group.js'

export const ibm: readonly Group[] = [
  // Compute and storage
  {
    status: { attribute: 'status', ready: ['running'], failed: ['failed'], deleting: ['deleting'] },
    types: 'ibm_is_instance ibm_is_bare_metal_server',
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['healthy'], deleting: ['deleting'] },
    types: 'ibm_is_instance_group',
  },
  {
    status: {
      attribute: 'status',
      ready: ['available'],
      failed: ['failed'],
      deleting: ['deleting'],
    },
    types: { ibm_is_image: {}, ibm_is_share_snapshot: { isWhole: true } },
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['available'], failed: ['failed'] },
    types: 'ibm_is_volume',
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['attached'], deleting: ['detaching', 'deleting'] },
    types: 'ibm_is_instance_volume_attachment',
  },
  {
    status: {
      attribute: 'lifecycle_state',
      ready: ['stable'],
      failed: ['failed', 'suspended'],
      deleting: ['deleting'],
    },
    types: {
      ibm_is_dedicated_host: { isWhole: true },
      ibm_is_placement_group: { isWhole: true },
      ibm_is_share: { isWhole: true },
      ibm_is_share_mount_target: {},
      ibm_is_snapshot: { isWhole: true },
      ibm_is_snapshot_consistency_group: { isWhole: true },
    },
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['ready'], failed: ['failed'] },
    types: `
      ibm_code_engine_app ibm_code_engine_domain_mapping ibm_code_engine_function`,
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['active'], failed: ['creation_failed'] },
    types: 'ibm_code_engine_project',
  },
  // Networks
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['available'],
      failed: ['failed'],
      deleting: ['deleting'],
    },
    types: {
      ibm_is_floating_ip: {},
      ibm_is_public_gateway: {},
      ibm_is_subnet: {},
      ibm_is_vpc: {
        lateSteps: [
          {
            argument: 'no_sg_acl_rules',
            does: 'delete the rules of its default security group and network ACL',
          },
          {
            argument: 'dns.resolver.type',
            startsWith: 'delegated',
            does: 'delegate its DNS resolver',
          },
        ],
      },
      ibm_tg_gateway: {},
    },
  },
  {
    status: {
      attribute: 'lifecycle_state',
      ready: ['stable'],
      failed: ['failed', 'suspended'],
      deleting: ['deleting'],
    },
    types: {
      ibm_is_instance_network_attachment: { isWhole: true },
      ibm_is_private_path_service_gateway: {},
      ibm_is_public_address_range: { isWhole: true },
      ibm_is_subnet_reserved_ip: { isWhole: true },
      ibm_is_virtual_endpoint_gateway: { isWhole: true },
      ibm_is_vpc_dns_resolution_binding: { isWhole: true },
      ibm_is_vpn_gateway: { isWhole: true },
      ibm_is_vpn_server: { isWhole: true },
      ibm_is_vpn_server_route: { isWhole: true },
    },
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['active'],
      failed: ['failed'],
      deleting: ['delete_pending'],
    },
    types: 'ibm_is_lb ibm_is_lb_listener',
  },
  {
    isWhole: true,
    status: {
      attribute: 'provisioning_status',
      ready: ['active'],
      failed: ['failed'],
      deleting: ['delete_pending'],
    },
    types: 'ibm_is_lb_pool ibm_is_lb_pool_member',
  },
  {
    isWhole: true,
    status: {
      attribute: 'status',
      ready: ['attached'],
      failed: ['failed'],
      deleting: ['deleting', 'detaching'],
    },
    types: 'ibm_tg_connection ibm_tg_connection_rgre_tunnel',
  },
  {
    isWhole: true,
    status: { attribute: 'status', ready: ['active'], failed: ['failed'], gone: ['removed'] },
    types: 'ibm_cis',
  },
  // The create goes on to set passwords and users, which no refresh reads.
  { isStatusMisleading: true, types: 'ibm_database ibm_hpcs' },
  // The create waits for something else: an operation, workers, ingress or a health check.
  {
    isStatusMisleading: true,
    types: `
      ibm_container_cluster ibm_container_vpc_alb ibm_container_vpc_alb_create
      ibm_container_vpc_cluster ibm_container_vpc_worker_pool ibm_container_worker_pool
      ibm_network_gateway ibm_pi_cloud_connection ibm_pi_instance ibm_resource_instance
      ibm_satellite_cluster`,
  },
  // It is the status of the object that this one acts on.
  {
    isStatusMisleading: true,
    types: `
      ibm_is_bare_metal_server_action ibm_is_image_deprecate ibm_is_image_obsolete
      ibm_is_instance_action ibm_is_instance_group_manager_action ibm_pi_instance_action
      ibm_pi_network_security_group_action ibm_pi_volume_attach`,
  },
  // "Pending" is where it rests, until another account approves.
  { isStatusMisleading: true, types: 'ibm_dl_virtual_connection' },
  {
    naming: 'unique',
    isWhole: true,
    isReadyAtOnce: true,
    types: 'ibm_container_bind_service ibm_container_ingress_secret_tls',
  },
  { naming: 'unique', isWhole: true, types: 'ibm_container_alb_cert' },
]
