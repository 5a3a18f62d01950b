export const exitCodes = { clean: 0, blocked: 1, failed: 2 } as const;
