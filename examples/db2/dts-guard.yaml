# yaml-language-server: $schema=node_modules/pulumi-alicloud-dts/schemas/dts-guard.schema.json
facts:
  ledger-db2:
    logEnabled: true
    logRetentionHours: 336
    accounts:
      - user: dts
        grants: [{ on: "*.*", privileges: [DBADM] }]
    databases:
      - name: LEDGER
        triggers: []
        tables:
          - name: ENTRIES
            changeCapture: true
            sizeBytes: 8000000000
            columns:
              - { name: ID, type: bigint, nullable: false }
              - { name: AMOUNT, type: "decimal(15,2)", nullable: false }
              - { name: BOOKED_AT, type: timestamp, nullable: false }
            indexes:
              - { name: PK_ENTRIES, kind: primary, parts: [{ column: ID }] }
            foreignKeys: []
  rm-ledger:
    alwaysConfidential: false
