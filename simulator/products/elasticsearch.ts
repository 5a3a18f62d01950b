import { defineAction, type Product, text } from "../action";
import { finder } from "./common";

const find = finder("elasticsearch", "InstanceNotFound");

const DescribeInstance = defineAction({
  params: { InstanceId: text },
  run(world, { InstanceId }) {
    const { version, spec, specInfo, diskGb, nodes, config } = find(world, InstanceId);
    return {
      Result: {
        instanceId: InstanceId,
        status: "active",
        esVersion: version,
        nodeAmount: nodes,
        nodeSpec: { spec, specInfo, disk: diskGb },
        esConfig: config,
      },
    };
  },
});

export const elasticsearch: Product = { name: "elasticsearch", version: "2017-06-13", actions: { DescribeInstance } };
