const pulumi = require("@pulumi/pulumi");

// Loaded by name, as ours is. Serializing a closure, the usual way, would make the baseline slower.
const __provider = `exports.handler=()=>require(process.cwd()+"/idle-provider.js");`;

const sealed = (endpoint) => ({ ...endpoint, password: pulumi.secret(endpoint.password) });

exports.SyncJob = class extends pulumi.CustomResource {
  constructor(name, args) {
    const ends = { source: sealed(args.source), destination: sealed(args.destination) };
    super("pulumi-nodejs:dynamic/idle:SyncJob", name, { ...args, ...ends, __provider });
  }
};
