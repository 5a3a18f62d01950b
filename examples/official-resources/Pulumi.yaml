name: official-resources
description: The pack guarding the official provider's DTS resources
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
