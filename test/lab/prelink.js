// conda-forge builds Go programs as position-independent, so at each start the loader rewrites half a
// million pointers in Terraform, and three million in the AWS provider. Here that is done once, for
// the address that the program was linked at. No instruction changes.
import fs from 'node:fs'

const ELF_64 = Buffer.from('\x7fELF\x02\x01', 'latin1')
const HEADER = { type: 16, machine: 18, segments: 32, segmentCount: 56, bytes: 64 }
const SEGMENT = { type: 0, offset: 8, address: 16, size: 32, bytes: 56 }
const [FIXED, MOVABLE] = [2, 3]
const X86_64 = 62
const [LOADED, DYNAMIC] = [1, 2]
const [RELA, RELA_SIZE, RELA_COUNT] = [7, 8, 0x6ffffff9]
const RELATIVE = 8
const RELOCATION_BYTES = 24

/** The bytes of the program at `path` with its pointers filled in, or nothing if it is of another kind. */
export function prelinked(path) {
  const elf = fs.readFileSync(path)
  const isMovable =
    elf.subarray(0, ELF_64.length).equals(ELF_64) &&
    elf.readUInt16LE(HEADER.type) === MOVABLE &&
    elf.readUInt16LE(HEADER.machine) === X86_64
  if (!isMovable) return undefined
  const word = (at) => elf.readUInt32LE(at) + elf.readUInt32LE(at + 4) * 2 ** 32

  const segments = Array.from({ length: elf.readUInt16LE(HEADER.segmentCount) }, (_, index) => {
    const at = word(HEADER.segments) + index * SEGMENT.bytes
    const [offset, address, size] = ['offset', 'address', 'size'].map((key) =>
      word(at + SEGMENT[key]),
    )
    return { type: elf.readUInt32LE(at + SEGMENT.type), offset, address, size }
  })
  const loaded = segments.filter(({ type }) => type === LOADED)
  const dynamic = segments.find(({ type }) => type === DYNAMIC)
  // Nothing can be loaded at address 0, which is where other linkers put a movable program.
  if (!dynamic || loaded[0].address === 0) return undefined
  function offsetOf(wanted) {
    const segment = loaded.find(({ address, size }) => wanted >= address && wanted < address + size)
    return segment && segment.offset + wanted - segment.address
  }

  const valueAt = new Map()
  for (let at = dynamic.offset; word(at) !== 0; at += 16) valueAt.set(word(at), at + 8)
  if (!valueAt.has(RELA) || valueAt.has(RELA_COUNT)) return undefined
  const table = offsetOf(word(valueAt.get(RELA)))
  const end = table + word(valueAt.get(RELA_SIZE))

  // Those that name a library's symbol are left to the loader.
  let kept = table
  for (let at = table; at < end; at += RELOCATION_BYTES) {
    const target = word(at + 8) === RELATIVE && offsetOf(word(at))
    if (target) elf.writeBigUInt64LE(elf.readBigUInt64LE(at + 16), target)
    else kept += elf.copy(elf, kept, at, at + RELOCATION_BYTES)
  }
  elf.writeBigUInt64LE(BigInt(kept - table), valueAt.get(RELA_SIZE))
  elf.writeUInt16LE(FIXED, HEADER.type)
  return elf
}
