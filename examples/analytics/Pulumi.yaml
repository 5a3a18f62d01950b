name: analytics
description: One PolarDB cluster to both kinds of AnalyticDB and to MaxCompute
runtime: nodejs
template:
  config:
    clusterId:
      description: The PolarDB for MySQL cluster
      default: pc-orders
    clusterPassword:
      description: The password of its account `dts`
      secret: true
    reportsId:
      description: The AnalyticDB for MySQL 3.0 cluster
      default: am-reports
    reportsPassword:
      description: The password of its account `dts`
      secret: true
    warehouseId:
      description: The AnalyticDB for PostgreSQL instance
      default: gp-warehouse
    warehousePassword:
      description: The password of its account `dts`
      secret: true
    archiveProject:
      description: The MaxCompute project
      default: shop_archive
    archiveKeyId:
      description: The id of an AccessKey that may write to it
      default: example-key-id
    archiveKeySecret:
      description: That AccessKey's secret
      secret: true
