// The secrets and service bindings of IBM Cloud Kubernetes Service.
import type { Traits } from '../platform.js'

export const IBM_TYPES = [
  'ibm_container_alb_cert',
  'ibm_container_ingress_secret_tls',
  'ibm_container_bind_service',
] as const

export const ibmTraits: Traits = {
  name: 'ibm',
  owns: (type) => IBM_TYPES.some((own) => own === type),
  abilities: () => ['observe', 'predict'],
  isPredictedUnasked: false,
  isSafeToCutOff: false,
}
