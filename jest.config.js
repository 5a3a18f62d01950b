module.exports = {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  transform: { "\\.[jt]s$": ["@swc/jest", { jsc: { target: "es2022" } }] },
  // Node can require this ES module; jest's own loader cannot.
  transformIgnorePatterns: ["/node_modules/(?!@exodus/bytes/)", "<rootDir>/dist/"],
  setupFiles: ["<rootDir>/test/support/offline.ts"],
  testTimeout: 60_000,
};
