// What is known of the EKS cluster that has a name.
import { callMoto } from '../../test/lab/aws/moto.js'

export const isCreateOf =
  (name) =>
  ({ operation, body }) =>
    operation === 'POST /clusters' && JSON.parse(body).name === name

/**
 * EKS has no ID that tells two clusters of one name apart, so they are numbered: 1 is the first that
 * a contender made, and 0 one that was there before. This gives the latest.
 */
export const uidOf = (aws, name) =>
  aws.calls(isCreateOf(name)).filter(({ status }) => status === 200).length

/** The cluster as the fault proxy at `url` shows it, or undefined if there is none. */
export async function describeCluster(url, name) {
  try {
    return (await callMoto(url, 'eks', `GET /clusters/${name}`)).cluster
  } catch (error) {
    if (error.status !== 404) throw error
  }
}
