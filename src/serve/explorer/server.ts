import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Config } from "../../config/schema.js";
import { codeOf, messageOf, UserError } from "../../support/errors.js";
import { type Logger, silent } from "../../support/log.js";
import { packagePath } from "../../support/package-files.js";
import { loopbackAddress } from "../loopback-guard.js";
import { guard } from "./guard.js";
import { NotFound } from "./not-found.js";
import { Offers } from "./offers.js";
import { pageRoutes } from "./page-files.js";
import { playingRoutes, readingRoutes } from "./routes.js";
import { RunStore } from "./run-store.js";
import { Trials } from "./trials.js";
import { Workspace } from "./workspace.js";

export interface ExplorerOptions {
  /** 0 takes any free port. Left out, it is the usual one if that is free. */
  port?: number;
  /** The working folder. */
  folder?: string;
  /** The built page. */
  pageDir?: string;
  log?: Logger;
}

export interface Explorer {
  url: string;
  /** Waits for the attempts that it started. */
  close(): Promise<void>;
}

const usualPort = 7622;

export async function startExplorer(
  config: Config,
  options: ExplorerOptions = {},
): Promise<Explorer> {
  const {
    port,
    folder = process.cwd(),
    pageDir = packagePath("dist", "web"),
    log = silent,
  } = options;
  const workspace = new Workspace(config, folder);
  const [store, trials, offers] = [
    new RunStore(workspace),
    new Trials(workspace),
    new Offers(workspace, log),
  ];
  const app = new Hono()
    .use(guard)
    .use(
      bodyLimit({
        maxSize: 1 << 20,
        onError: (c) => c.json({ error: "The request is over 1 MB." }, 413),
      }),
    )
    .route("/api", readingRoutes(store))
    .route("/api", playingRoutes(store, trials, offers))
    .all("/api/*", (c) => c.json({ error: "The explorer has no such request." }, 404))
    .route("/", pageRoutes(pageDir))
    .onError((error, c) => {
      if (error instanceof UserError)
        return c.json({ error: error.message }, error instanceof NotFound ? 404 : 400);
      log.warn(`${c.req.path} failed: ${error.stack ?? error.message}`);
      return c.json({ error: `The explorer failed: ${error.message}` }, 500);
    });

  // The providers' SDKs share this process, and must keep Node's own Request and Response.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const listen = (on: number): Promise<unknown> =>
    once(server.listen(on, loopbackAddress), "listening");
  await listen(port ?? usualPort).catch((error: unknown) => {
    if (port === undefined) return listen(0);
    const cause = codeOf(error) === "EADDRINUSE" ? "it is in use" : messageOf(error);
    throw new UserError(
      `Can't listen on port ${port}, because ${cause}: name another with --port.`,
    );
  });
  return {
    url: `http://${loopbackAddress}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await offers.finish();
      trials.close();
    },
  };
}
