name: self-managed-mysql
description: MySQL in your own data centre to PolarDB, over Express Connect
runtime: nodejs
template:
  config:
    vpcId:
      description: The VPC that Express Connect is attached to
      default: vpc-example
    mysqlHost:
      description: The MySQL primary's private IP address
      default: 10.20.0.5
    mysqlPassword:
      description: The password of its account `dts`
      secret: true
    clusterId:
      description: The PolarDB for MySQL cluster
      default: pc-orders
    clusterPassword:
      description: The password of its account `dts`
      secret: true
