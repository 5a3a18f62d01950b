import * as grpc from "@grpc/grpc-js";

/** The engine's own limit on the size of a message. */
export const channelOptions = { "grpc.max_receive_message_length": 400 * 1024 * 1024 };

export function unary<Request, Response>(
  answer: (request: Request) => Response | Promise<Response>,
): grpc.handleUnaryCall<Request, Response> {
  return (call, reply) => {
    Promise.resolve(call.request)
      .then(answer)
      .then((response) => reply(null, response), reply);
  };
}

/** Serves on a free loopback port. Methods left out answer "unimplemented", which the engine accepts for most. */
export function serve(
  service: grpc.ServiceDefinition,
  methods: grpc.UntypedServiceImplementation,
): Promise<{ server: grpc.Server; port: number }> {
  const server = new grpc.Server(channelOptions);
  server.addService(service, methods);
  return new Promise((resolve, reject) => {
    server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
      if (error) reject(error);
      else resolve({ server, port });
    });
  });
}

/** Runs as a Pulumi plugin: prints the port, and lives until the engine closes standard input. */
export async function runPlugin(...definition: Parameters<typeof serve>): Promise<void> {
  const { port } = await serve(...definition);
  process.stdout.write(`${port}\n`);
  process.stdin.on("end", () => process.exit()).resume();
}
