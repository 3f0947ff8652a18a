export const exitCodes = { done: 0, bug: 1, badInput: 2, incomplete: 3, gateFailed: 4 } as const;
