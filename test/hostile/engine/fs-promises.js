// Stands in for node:fs/promises. The virtual clock would run on while a real read was under way.
import fs from 'node:fs'

const promised =
  (name) =>
  async (...args) =>
    fs[`${name}Sync`](...args)

export const [mkdir, readFile, rename, rm, stat, writeFile] = [
  ...['mkdir', 'readFile', 'rename', 'rm', 'stat', 'writeFile'],
].map(promised)
