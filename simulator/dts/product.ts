import type { Product } from "../action";
import * as billing from "./actions/billing";
import * as configure from "./actions/configure";
import * as control from "./actions/control";
import * as modify from "./actions/modify";
import * as read from "./actions/read";
import * as settings from "./actions/settings";
import * as tags from "./actions/tags";

export const dts: Product = {
  name: "dts",
  version: "2020-01-01",
  actions: { ...billing, ...configure, ...control, ...modify, ...read, ...settings, ...tags },
};
