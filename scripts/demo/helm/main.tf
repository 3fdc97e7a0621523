resource "helm_release" "ingress" {
  name    = "ingress"
  chart   = "./chart"
  timeout = 2
}
