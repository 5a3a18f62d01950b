// Stands in for the official alicloud provider, so that a program can declare its resources by type token and a
// policy pack can see them in the plan. It calls nothing: a resource's outputs are its inputs.
import { randomBytes } from "node:crypto";
import { version } from "@pulumi/alicloud/package.json";
import { PluginInfo } from "@pulumi/pulumi/proto/plugin_pb";
import { ResourceProviderService } from "@pulumi/pulumi/proto/provider_grpc_pb";
import * as proto from "@pulumi/pulumi/proto/provider_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { runPlugin, unary } from "./plugin";

const idPrefixes = new Map([
  ["alicloud:polardb/cluster:Cluster", "pc-"],
  ["alicloud:rds/instance:Instance", "rm-"],
  ["alicloud:rds/readOnlyInstance:ReadOnlyInstance", "rr-"],
  ["alicloud:elasticsearch/instance:Instance", "es-"],
]);

/** The input `standInId`; else a name that reads as an id of its type, such as `pc-orders`; else a new id. */
function idFor(request: proto.CreateRequest): string {
  const fixed = request.getProperties()?.toJavaScript().standInId;
  if (typeof fixed === "string") return fixed;
  const prefix = idPrefixes.get(request.getType()) ?? "id-";
  return request.getName().startsWith(prefix) ? request.getName() : prefix + randomBytes(8).toString("hex");
}

void runPlugin(ResourceProviderService, {
  getPluginInfo: unary(() => new PluginInfo().setVersion(version)),
  configure: unary(() => new proto.ConfigureResponse()),
  check: unary((request: proto.CheckRequest) => new proto.CheckResponse().setInputs(request.getNews())),
  // Given no verdict, the engine compares the inputs itself and applies `replaceOnChanges`.
  diff: unary(() => new proto.DiffResponse()),
  create: unary((request: proto.CreateRequest) =>
    new proto.CreateResponse().setId(idFor(request)).setProperties(request.getProperties()),
  ),
  read: unary((request: proto.ReadRequest) =>
    new proto.ReadResponse()
      .setId(request.getId())
      .setProperties(request.getProperties())
      .setInputs(request.getInputs()),
  ),
  update: unary((request: proto.UpdateRequest) => new proto.UpdateResponse().setProperties(request.getNews())),
  delete: unary(() => new Empty()),
  cancel: unary(() => new Empty()),
});
