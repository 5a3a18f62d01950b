// No test may reach a real account: forget the developer's credentials and proxies, and never ask for instance metadata.
for (const name of Object.keys(process.env)) {
  if (/^(ALICLOUD|ALIBABA_?CLOUD)_|^(https?|all|no)_proxy$|^DTS_(API_ENDPOINT|GUARD_CONFIG)$/i.test(name)) {
    Reflect.deleteProperty(process.env, name);
  }
}
process.env.ALIBABA_CLOUD_ECS_METADATA_DISABLED = "true";
