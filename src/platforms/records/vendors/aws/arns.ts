export const arn = (service: string, resource: string): string =>
  `arn:{$partition}:${service}:{$region}:{$account}:${resource}`

export const iamArn = (resource: string): string => `arn:{$partition}:iam::{$account}:${resource}`
