/** Where library code sends its messages. It never prints them itself. */
export interface Logger {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
}

export const silent: Logger = { debug() {}, info() {}, warn() {} };

export interface Progress {
  done: number;
  total: number;
  /** Shown beside the count, such as the spend so far. */
  note?: string;
}

/** What every long job of the library accepts. */
export interface JobOptions {
  log?: Logger;
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}
