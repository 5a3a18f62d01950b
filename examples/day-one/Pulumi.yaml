name: day-one
description: A new cluster, its database and account, and the job, in one stack
runtime: nodejs
template:
  config:
    vswitchId:
      description: The vSwitch for the cluster, in cn-hangzhou
      default: vsw-example
    clusterPassword:
      description: A password for the cluster's new account `dts`
      secret: true
    standbyId:
      description: The RDS for MySQL instance
      default: rm-standby
    standbyPassword:
      description: The password of its account `dts`
      secret: true
