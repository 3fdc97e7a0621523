// Started by Terraform as a provider. It passes the connection on to the one that runs in the test.
// CommonJS starts sooner.
const { connect, createServer } = require('node:net')

const [port] = process.argv.slice(2)
const terraform = process.ppid

// As real providers do, it leaves the interrupt to Terraform, and outlives one that is killed.
process.on('SIGINT', () => {})
const server = createServer((socket) => {
  const upstream = connect(Number(port), '127.0.0.1')
  socket.pipe(upstream).pipe(socket)
  for (const end of [socket, upstream]) end.on('error', () => {})
  socket.on('close', () => setTimeout(() => process.ppid === terraform && process.exit(), 50))
})
server.listen(0, '127.0.0.1', () => console.log(`1|5|tcp|127.0.0.1:${server.address().port}|grpc|`))
