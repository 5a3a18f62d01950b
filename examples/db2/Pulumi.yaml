name: db2
description: Db2 for LUW to RDS
runtime: nodejs
template:
  config:
    vpcId:
      description: The VPC from which Db2 can be reached
      default: vpc-example
    db2Host:
      description: Its private IP address
      default: 10.20.0.7
    db2Password:
      description: The password of its account `dts`
      secret: true
    rdsId:
      description: The RDS for MySQL instance
      default: rm-ledger
    rdsPassword:
      description: The password of its account `dts`
      secret: true
