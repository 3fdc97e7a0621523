// Ready values are those of the create waiters in provider 2.5.0. Many of them also stop at
// `failed` or `suspended`, which is not ready.
import type { Table } from './table.js'

export const ibm: Table = {
  entries: [
    // Compute and storage
    {
      types: ['ibm_is_instance', 'ibm_is_bare_metal_server'],
      attribute: 'status',
      ready: ['running'],
      failed: ['failed'],
      deleting: ['deleting'],
    },
    {
      types: ['ibm_is_instance_group'],
      attribute: 'status',
      ready: ['healthy'],
      deleting: ['deleting'],
    },
    {
      types: ['ibm_is_image', 'ibm_is_share_snapshot'],
      attribute: 'status',
      ready: ['available'],
      failed: ['failed'],
      deleting: ['deleting'],
    },
    {
      types: ['ibm_is_volume'],
      attribute: 'status',
      ready: ['available'],
      failed: ['failed'],
    },
    {
      types: ['ibm_is_instance_volume_attachment'],
      attribute: 'status',
      ready: ['attached'],
      deleting: ['detaching', 'deleting'],
    },
    {
      types: [
        'ibm_is_dedicated_host',
        'ibm_is_placement_group',
        'ibm_is_share',
        'ibm_is_share_mount_target',
        'ibm_is_snapshot',
        'ibm_is_snapshot_consistency_group',
      ],
      attribute: 'lifecycle_state',
      ready: ['stable'],
      failed: ['failed', 'suspended'],
      deleting: ['deleting'],
    },
    {
      types: ['ibm_code_engine_app', 'ibm_code_engine_domain_mapping', 'ibm_code_engine_function'],
      attribute: 'status',
      ready: ['ready'],
      failed: ['failed'],
    },
    {
      types: ['ibm_code_engine_project'],
      attribute: 'status',
      ready: ['active'],
      failed: ['creation_failed'],
    },
    // Networks
    {
      types: [
        'ibm_is_floating_ip',
        'ibm_is_public_gateway',
        'ibm_is_subnet',
        'ibm_is_vpc',
        'ibm_tg_gateway',
      ],
      attribute: 'status',
      ready: ['available'],
      failed: ['failed'],
      deleting: ['deleting'],
    },
    {
      types: [
        'ibm_is_instance_network_attachment',
        'ibm_is_private_path_service_gateway',
        'ibm_is_public_address_range',
        'ibm_is_subnet_reserved_ip',
        'ibm_is_virtual_endpoint_gateway',
        'ibm_is_vpc_dns_resolution_binding',
        'ibm_is_vpn_gateway',
        'ibm_is_vpn_server',
        'ibm_is_vpn_server_route',
      ],
      attribute: 'lifecycle_state',
      ready: ['stable'],
      failed: ['failed', 'suspended'],
      deleting: ['deleting'],
    },
    {
      types: ['ibm_is_lb', 'ibm_is_lb_listener'],
      attribute: 'status',
      ready: ['active'],
      failed: ['failed'],
      deleting: ['delete_pending'],
    },
    {
      types: ['ibm_is_lb_pool', 'ibm_is_lb_pool_member'],
      attribute: 'provisioning_status',
      ready: ['active'],
      failed: ['failed'],
      deleting: ['delete_pending'],
    },
    {
      types: ['ibm_tg_connection', 'ibm_tg_connection_rgre_tunnel'],
      attribute: 'status',
      ready: ['attached'],
      failed: ['failed'],
      deleting: ['deleting', 'detaching'],
    },
    {
      types: ['ibm_cis'],
      attribute: 'status',
      ready: ['active'],
      failed: ['failed'],
      gone: ['removed'],
    },
  ],
  misleading: [
    // The create goes on to set passwords and users, which no refresh reads.
    'ibm_database',
    'ibm_hpcs',
    // The create waits for something else: an operation, workers, ingress or a health check.
    'ibm_container_cluster',
    'ibm_container_vpc_alb',
    'ibm_container_vpc_alb_create',
    'ibm_container_vpc_cluster',
    'ibm_container_vpc_worker_pool',
    'ibm_container_worker_pool',
    'ibm_network_gateway',
    'ibm_pi_cloud_connection',
    'ibm_pi_instance',
    'ibm_resource_instance',
    'ibm_satellite_cluster',
    // It is the status of the object that this one acts on.
    'ibm_is_bare_metal_server_action',
    'ibm_is_image_deprecate',
    'ibm_is_image_obsolete',
    'ibm_is_instance_action',
    'ibm_is_instance_group_manager_action',
    'ibm_pi_instance_action',
    'ibm_pi_network_security_group_action',
    'ibm_pi_volume_attach',
    // "Pending" is where it rests, until another account approves.
    'ibm_dl_virtual_connection',
  ],
}
