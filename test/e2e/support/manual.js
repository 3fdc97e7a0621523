import fs from 'node:fs'
export async function expectInManual(page, r) {
  fs.writeFileSync('/tmp/gd/' + page + '.txt', r.summary + '\n=====LOG\n' + r.log)
}
