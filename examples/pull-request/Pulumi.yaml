name: pull-request
description: A pull request gate that checks the stack and its migrations
runtime: nodejs
template:
  config:
    clusterId:
      description: The PolarDB for MySQL cluster
      default: pc-orders
    clusterPassword:
      description: The password of its account `dts`
      secret: true
    standbyId:
      description: The RDS for MySQL instance
      default: rm-standby
    standbyPassword:
      description: The password of its account `dts`
      secret: true
