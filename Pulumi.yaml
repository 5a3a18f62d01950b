name: pulumi-alicloud-dts
description: The quickstart example, PolarDB to RDS in another region
runtime: nodejs
main: examples/quickstart/
# These do for the simulator. For a real account, override them with `pulumi config set`, the passwords with `--secret`.
config:
  clusterId: pc-orders
  clusterPassword: not-a-real-password
  standbyId: rm-standby
  standbyPassword: not-a-real-password
