# yaml-language-server: $schema=node_modules/pulumi-alicloud-dts/schemas/dts-guard.schema.json
waivers:
  - rule: table-key-required
    resource: orders
    database: shop
    tables: [page_views]
    reason: Append-only and only ever counted, so a repeated row does no harm
