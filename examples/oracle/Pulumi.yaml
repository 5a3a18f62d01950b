name: oracle
description: PolarDB to Oracle, into tables that exist already
runtime: nodejs
template:
  config:
    clusterId:
      description: The PolarDB for MySQL cluster
      default: pc-orders
    clusterPassword:
      description: The password of its account `dts`
      secret: true
    vpcId:
      description: The VPC from which Oracle can be reached
      default: vpc-example
    oracleHost:
      description: Its IP address; on RAC, one node's virtual IP
      default: 10.20.0.9
    oraclePassword:
      description: The password of its account `DTS`
      secret: true
