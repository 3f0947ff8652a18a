import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { Hono } from "hono";
import { UserError } from "../../support/errors.js";

const contentTypes: Record<string, string> = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** Serves the built page from memory, so no address is ever turned into a path. Every view gets the same document. */
export function pageRoutes(dir: string): Hono {
  const documentPath = join(dir, "index.html");
  if (!existsSync(documentPath))
    throw new UserError(`The explorer's page is missing from ${dir}: run "npm run build".`);
  const document = readFileSync(documentPath, "utf8");
  const names = readdirSync(join(dir, "assets"));
  const assets = new Map(
    names.map((name) => [name, readFileSync(join(dir, "assets", name), "utf8")]),
  );
  return new Hono()
    .get("/assets/:name", (c) => {
      const name = c.req.param("name");
      const [content, type] = [assets.get(name), contentTypes[extname(name)]];
      if (content === undefined || type === undefined) return c.notFound();
      // Its name holds a hash of its content.
      return c.body(content, 200, {
        "Content-Type": type,
        "Cache-Control": "max-age=31536000, immutable",
      });
    })
    .get("*", (c) => c.html(document));
}
