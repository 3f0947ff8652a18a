import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { unpackedMirror } from "../../test/support/mirror.js";
import { describeWithSharedData } from "../../test/support/shared-data.js";
import { workspace } from "../../test/support/workspace.js";
import { IncompleteError, UserError } from "../support/errors.js";
import { sha256 } from "../support/hash.js";
import { cachedPath } from "./cache.js";
import { catalogueEntries, filesUnder, findSource } from "./catalogue.js";
import { getSources, requireSources } from "./get-data.js";

const contentOf = (address) => Buffer.from(`${address}\n`.repeat(500));

function setUp(names = ["a.log", "C# (x) 100%/b?.log"]) {
  const space = workspace();
  const config = space.config();
  const files = names.map((name) => {
    const address = `owner/repo/commit/${name}`;
    return { address, bytes: contentOf(address).length, sha256: sha256(contentOf(address)) };
  });
  const origins = [{ address: "owner/repo/commit", publisher: "A lab", licence: null }];
  const source = { name: "toy", description: "toy files", origins, files };
  const get = (mirror, options = {}) =>
    getSources(config, [source], { mirror, confirm: () => true, retryBaseMs: 1, ...options });
  const paths = files.map((file) => cachedPath(config, file));
  const isWhole = () =>
    files.every(({ address }, i) => readFileSync(paths[i]).equals(contentOf(address)));
  return { space, files, paths, get, isWhole };
}

/** `interfere` may answer a request itself, and then returns true. */
async function serve(interfere = () => false) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const content = contentOf(decodeURIComponent(request.url.slice("/raw/".length)));
    requests.push({ ...request.headers, at: Date.now() });
    if (await interfere({ response, content, count: requests.length })) return;
    const from = Number(/\d+/.exec(request.headers.range ?? "0")[0]);
    response.writeHead(from > 0 ? 206 : 200).end(content.subarray(from));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}/raw/`, requests };
}

describe("getSources", () => {
  it("fetches files whatever their names, shows progress, and fetches nothing twice", async () => {
    const { get, isWhole } = setUp();
    const { url, requests } = await serve();
    const steps = [];
    expect(await get(url, { onProgress: (step) => steps.push(step) })).toMatchObject({
      files_fetched: 2,
    });
    expect(isWhole()).toBe(true);
    expect(steps.at(-1)).toEqual({ done: 31, total: 31, note: "31 kB of 31 kB" });
    expect(await get(url, { confirm: () => false })).toMatchObject({ files: 2, files_fetched: 0 });
    expect(requests).toHaveLength(2);
  });

  it("asks before any request, and says plainly that no licence is stated", async () => {
    const { url, requests } = await serve();
    const offers = [];
    const confirm = (offer) => offers.push(offer) === 0;
    await expect(setUp().get(url, { confirm })).rejects.toThrow("Nothing was fetched.");
    expect(offers[0]).toMatch(/A lab: 2 files, 31 kB.*No licence is stated for 2 files/s);
    expect(requests).toEqual([]);
  });

  it("goes on from where a connection was cut", async () => {
    const { get, isWhole } = setUp(["a.log"]);
    const { url, requests } = await serve(({ response, content, count }) => {
      if (count > 1) return false;
      response.writeHead(200, { "content-length": content.length }).write(content.subarray(0, 700));
      return setTimeout(() => response.destroy(), 300);
    });
    await get(url);
    expect(requests.map(({ range }) => range)).toEqual([undefined, "bytes=700-"]);
    expect(isWhole()).toBe(true);
  });

  it.each([
    ["a host ignores the range", (content) => content.subarray(0, 700), true],
    ["the part that was held is damaged", () => "damaged", false],
    ["the part that was held is too long", (content) => `${content}more`, false],
  ])("gets the right bytes when %s", async (_, held, ignoresRange) => {
    const { space, files, paths, get, isWhole } = setUp(["a.log"]);
    space.write(`${paths[0]}.part`, held(contentOf(files[0].address)));
    await get((await serve(({ response, content }) => ignoresRange && response.end(content))).url);
    expect(isWhole()).toBe(true);
  });

  it("holds up every request for as long as Retry-After says, and has four under way at most", async () => {
    const { get, isWhole } = setUp(Array.from({ length: 12 }, (_, i) => `${i}.log`));
    let [open, most] = [0, 0];
    const { url, requests } = await serve(async ({ response, count }) => {
      if (count === 1) return response.writeHead(429, { "retry-after": "1" }).end();
      most = Math.max(most, ++open);
      await new Promise((done) => setTimeout(done, 200));
      open--;
    });
    await get(url);
    expect(most).toBe(4);
    expect(requests[4].at - requests[0].at).toBeGreaterThanOrEqual(990);
    expect(isWhole()).toBe(true);
  });

  it.each([
    [429, { "retry-after": "3600" }, 1, /asks for a wait of 3600 s/],
    [500, {}, 6, /a\.log.*answered 500.*run the same command again/],
  ])("stops, to be resumed, at a lasting %i", async (status, headers, tries, message) => {
    const { url, requests } = await serve(({ response }) =>
      response.writeHead(status, headers).end(),
    );
    const error = await setUp(["a.log"])
      .get(url)
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(IncompleteError);
    expect(error.message).toMatch(message);
    expect(requests).toHaveLength(tries);
  });

  it("sends a mirror's password, and never prints it", async () => {
    const { url, requests } = await serve(({ response }) => response.writeHead(401).end());
    const error = await setUp()
      .get(url.replace("//", "//me:s%40cret@"))
      .catch((thrown) => thrown);
    expect(requests[0].authorization).toBe(`Basic ${btoa("me:s@cret")}`);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).not.toContain("cret");
  });

  it("refuses changed and missing files by name, and keeps the sound ones", async () => {
    const { space, files, paths, get } = setUp(["sound", "flipped", "longer", "absent"]);
    const [sound, flipped, longer] = files.map(({ address }) => contentOf(address));
    space.write(`mirror/${files[0].address}`, sound);
    space.write(`mirror/${files[1].address}`, flipped.fill("x", 9, 10));
    space.write(`mirror/${files[2].address}`, `${longer}x`);
    await expect(get(space.path("mirror"))).rejects.toThrow(
      /absent: it isn't there\n.*flipped: its bytes differ.*\n.*longer: it is longer/,
    );
    expect(paths.map((path) => existsSync(path) || existsSync(`${path}.part`))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  it("lets two downloads share a cache", async () => {
    const { get, isWhole } = setUp();
    const { url } = await serve();
    await Promise.all([get(url), get(url)]);
    expect(isWhole()).toBe(true);
  });
});

it("pins every file of the catalogue to a commit, a digest and one origin", () => {
  for (const source of [...catalogueEntries().keys()].map(findSource)) {
    const covered = source.origins.flatMap(({ address }) => filesUnder(source, address));
    expect(covered).toHaveLength(source.files.length);
    const isPinned = ({ address, sha256, bytes }) =>
      /^[^/]+\/[^/]+\/[\da-f]{40}\/./.test(address) && /^[\da-f]{64}$/.test(sha256) && bytes > 0;
    expect(source.files.filter((file) => !isPinned(file))).toEqual([]);
  }
});

describeWithSharedData("the source tram", () => {
  it("is fetched only with --yes where there is no terminal", async () => {
    const { socbench } = workspace();
    const get = ["data", "get", "tram", "--mirror", unpackedMirror("tram")];
    const refused = await socbench(get);
    expect(refused.code).toBe(2);
    expect(refused.stderr).toMatch(/Threat-Informed Defense.*Apache-2\.0.*give --yes/s);
    expect((await socbench([...get, "--yes", "--json"])).json()).toMatchObject({
      files: 3,
      files_fetched: 3,
    });
    const { sources } = (await socbench(["data", "list", "--json"])).json();
    expect(sources.filter((source) => source.files_cached > 0)).toMatchObject([
      { name: "tram", files_cached: 3 },
    ]);
  });

  it("is refused by name when the cache has changed, and mended from a mirror", async () => {
    const space = workspace();
    const config = space.config();
    const suite = { name: "toy-v1", sources: ["tram"] };
    await expect(requireSources(config, suite)).rejects.toThrow(
      'fetch it with "socbench data get toy-v1"',
    );
    const [{ files }] = await requireSources(config, suite, { mirror: unpackedMirror("tram") });
    const path = cachedPath(config, files[0]);
    space.write(path, readFileSync(path).fill("x", 0, 1));
    await expect(requireSources(config, suite)).rejects.toThrow(`${path} has changed`);
    await requireSources(config, suite, { mirror: unpackedMirror("tram") });
    expect(sha256(readFileSync(path))).toBe(files[0].sha256);
  });
});
