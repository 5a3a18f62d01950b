name: two-way
description: Two PolarDB clusters in two regions, both taking writes
runtime: nodejs
template:
  config:
    hangzhouId:
      description: The cluster that has the data today
      default: pc-orders
    hangzhouPassword:
      description: The password of its account `dts`
      secret: true
    beijingId:
      description: The empty cluster in the second region
      default: pc-orders-north
    beijingPassword:
      description: The password of its account `dts`
      secret: true
