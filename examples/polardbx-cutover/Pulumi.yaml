name: polardbx-cutover
description: PolarDB-X 1.0 to PolarDB-X 1.0, with a cut-over
runtime: nodejs
template:
  config:
    activeId:
      description: The PolarDB-X 1.0 instance that takes the traffic
      default: drds-hangzhou
    activePassword:
      description: The password of its account `dts`
      secret: true
    standbyId:
      description: The one that will take it over
      default: drds-shanghai
    standbyPassword:
      description: The password of its account `dts`
      secret: true
