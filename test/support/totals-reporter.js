/** Ends a run with one line of totals. A test file that cannot load counts as a failure. */
module.exports = class TotalsReporter {
  onRunComplete(_, { numPassedTests, numFailedTests, numRuntimeErrorTestSuites, numPendingTests }) {
    const skipped = numPendingTests > 0 ? `, ${numPendingTests} skipped` : "";
    const totals = `${numPassedTests} passed, ${numFailedTests + numRuntimeErrorTestSuites} failed${skipped}`;
    // Jest prints its own summary after every custom reporter.
    process.once("exit", () => process.stderr.write(`${totals}\n`));
  }
};
