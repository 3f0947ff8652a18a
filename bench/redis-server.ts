import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

export interface RedisServer {
  url: string;
  /** Kills it and starts it again on the same port, with nothing remembered. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

/** Starts the `redis-server` on PATH, on a free loopback port. */
export async function startRedis(): Promise<RedisServer> {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");

  let server: ChildProcess;
  function start(): Promise<void> {
    server = spawn("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""]);
    return new Promise((ready, fail) => {
      server
        .on("error", fail)
        .on("exit", () => fail(new Error("redis-server ended before it was ready.")));
      server.stdout?.on("data", (text: Buffer) => text.includes("Ready to accept") && ready());
    });
  }
  async function stop(): Promise<void> {
    if (server.kill("SIGKILL")) await once(server, "exit");
  }
  await start();
  return { url: `redis://127.0.0.1:${port}`, restart: () => stop().then(start), stop };
}
