const { PolicyPack } = require("@pulumi/policy");

new PolicyPack("empty", {
  policies: [{ name: "empty", description: "Does nothing.", enforcementLevel: "mandatory", validateResource() {} }],
});
