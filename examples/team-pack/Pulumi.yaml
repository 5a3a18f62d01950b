name: team-pack
description: A team's own policy pack on top of this one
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
