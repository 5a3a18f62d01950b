name: change-streams
description: A PolarDB cluster's changes to Kafka, DataHub and Elasticsearch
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
      description: The VPC from which the Kafka brokers can be reached
      default: vpc-example
    kafkaBroker:
      description: One broker's IP address
      default: 10.0.8.21
    dataHubProject:
      description: The DataHub project
      default: shop_events
    searchId:
      description: The Elasticsearch instance
      default: es-search
    searchPassword:
      description: The password of its account `elastic`
      secret: true
