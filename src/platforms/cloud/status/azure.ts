// The provider polls Azure's provisioning state, but shows it for no resource. These are the types
// whose create waits for the very value that a refresh shows. Checked against provider 4.74.0.
import type { Table } from './table.js'

export const azure: Table = {
  entries: [
    {
      types: [
        'azurerm_data_protection_backup_instance_data_lake_storage',
        'azurerm_data_protection_backup_instance_mysql_flexible_server',
        'azurerm_data_protection_backup_instance_postgresql_flexible_server',
      ],
      attribute: 'protection_state',
      ready: ['ProtectionConfigured'],
      failed: ['ConfiguringProtectionFailed', 'ProtectionError'],
    },
  ],
  misleading: [
    // It tells of an approval, an order or a runbook, and not of provisioning.
    'azurerm_app_service_certificate_order',
    'azurerm_automation_dsc_configuration',
    'azurerm_automation_watcher',
    'azurerm_search_shared_private_link_service',
    'azurerm_signalr_shared_private_link_resource',
    'azurerm_web_pubsub_shared_private_link_resource',
  ],
}
