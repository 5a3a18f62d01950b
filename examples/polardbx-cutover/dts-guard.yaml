# yaml-language-server: $schema=node_modules/pulumi-alicloud-dts/schemas/dts-guard.schema.json
# Each instance is described as it is, so that the pack can compare them.
facts:
  drds-hangzhou:
    parameters:
      - { name: SLOW_SQL_TIME, value: "1000" }
    databases:
      - name: shop
        charset: utf8mb4
        tables:
          - name: orders
            sharding: DBPARTITION BY HASH(customer_id)
            charset: utf8mb4
            sizeBytes: 40000000000
            columns:
              - { name: id, type: bigint, nullable: false }
              - { name: customer_id, type: bigint, nullable: false }
              - { name: total, type: "decimal(12,2)", nullable: false }
            indexes:
              - { name: PRIMARY, kind: primary, parts: [{ column: id }] }
            foreignKeys: []
  drds-shanghai:
    freeStorageBytes: 900000000000
    parameters:
      - { name: SLOW_SQL_TIME, value: "1000" }
    databases:
      - name: shop
        charset: utf8mb4
        tables:
          - name: orders
            sharding: DBPARTITION BY HASH(customer_id)
            charset: utf8mb4
            columns:
              - { name: id, type: bigint, nullable: false }
              - { name: customer_id, type: bigint, nullable: false }
              - { name: total, type: "decimal(12,2)", nullable: false }
            indexes:
              - { name: PRIMARY, kind: primary, parts: [{ column: id }] }
            foreignKeys: []
