# yaml-language-server: $schema=node_modules/pulumi-alicloud-dts/schemas/dts-guard.schema.json
facts:
  finance-oracle:
    rac: none
    freeStorageBytes: 500000000000
    databases:
      # Only enabled triggers and foreign keys are listed.
      - name: FINANCE
        triggers: []
        tables:
          - name: SHOP_ORDERS
            columns:
              - { name: ID, type: "number(19)", nullable: false }
              - { name: CUSTOMER_ID, type: "number(19)", nullable: false }
              - { name: TOTAL, type: "number(12,2)", nullable: false }
            indexes:
              - { name: PK_SHOP_ORDERS, kind: primary, parts: [{ column: ID }] }
            foreignKeys: []
