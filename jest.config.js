module.exports = {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  transform: { "\\.[jt]s$": ["@swc/jest", { jsc: { target: "es2022" } }] },
  // Node can require this ES module; jest's own loader cannot.
  transformIgnorePatterns: ["/node_modules/(?!@exodus/bytes/)", "<rootDir>/dist/"],
  globalSetup: "<rootDir>/test/support/global-setup.ts",
  reporters: ["default", "<rootDir>/test/support/totals-reporter.js"],
  testTimeout: 60_000,
};
