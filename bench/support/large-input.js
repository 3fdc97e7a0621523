// What the sections share that feed tf-recover one very large file.
import { megabytes, seconds } from './figures.js'

/** `size` megabytes of text, of which `piece` gives the nth part. */
export function* chunksOf(piece, size) {
  for (let n = 0, bytes = 0; bytes < size * 1e6;) {
    let chunk = ''
    while (chunk.length < 65_536) chunk += piece(n++)
    bytes += Buffer.byteLength(chunk)
    yield chunk
  }
}

/** The target that every one of `runs` stays under `most` megabytes. */
export function memoryTarget(measure, runs, most) {
  const peak = Math.max(...runs.map((run) => run.megabytes))
  return { measure, target: `under ${megabytes(most)}`, result: megabytes(peak), met: peak < most }
}

/** The target that something has `taken` at `most` so many seconds. */
export function timeTarget(measure, taken, most) {
  return { measure, target: `at most ${seconds(most)}`, result: seconds(taken), met: taken <= most }
}
