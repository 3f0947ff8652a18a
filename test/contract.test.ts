// What programs are written against. A line may be added to these files (npx vitest run test/contract.test.ts -u),
// but none may go: see CONTRIBUTING.md.
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { createProgram } from "../src/cli/program.js";
import { editorSchema } from "../src/config/editor-schema.js";
import * as library from "../src/index.js";
import { playingRoutes, readingRoutes } from "../src/serve/explorer/routes.js";
import { packagePath } from "../src/support/package-files.js";
import { exitCodes } from "../src/terminal/exit-codes.js";

const pinned = (name, lines) =>
  expect(`${[...new Set(lines)].sort().join("\n")}\n`).toMatchFileSnapshot(`contract/${name}.txt`);

function usageOf(command, parents = []) {
  const words = [...parents, command.name()];
  const operands = command.registeredArguments.map(
    ({ required, variadic }) => `${required ? "OPERAND" : "[OPERAND]"}${variadic ? "..." : ""}`,
  );
  const flags = command.options.flatMap(({ long, required, mandatory, argChoices }) =>
    (argChoices ?? [required && "VALUE"]).map((value) =>
      [long, value, mandatory && "(required)"].filter(Boolean),
    ),
  );
  return [
    ...[operands, ...flags].map((rest) => [...words, ...rest].join(" ")),
    ...command.commands.flatMap((child) => usageOf(child, words)),
  ];
}

function keysOf(schema, path = []) {
  const children = [
    ...Object.entries(schema.properties ?? {}),
    ...[schema.additionalProperties, schema.items]
      .filter((one) => typeof one === "object")
      .map((one) => ["*", one]),
  ];
  return [
    ...(path.length > 0 ? [path.join(".")] : []),
    ...children.flatMap(([key, child]) => keysOf(child, [...path, key])),
    ...[...(schema.anyOf ?? []), ...(schema.oneOf ?? [])].flatMap((choice) => keysOf(choice, path)),
  ];
}

it("keeps the library's exports", () => {
  const lists = readFileSync(packagePath("src", "index.ts"), "utf8").matchAll(
    /export (?:type )?\{([^}]*)\}/g,
  );
  const names = [...lists].flatMap(([, list]) => list.replaceAll("type ", "").match(/\w+/g));
  return pinned("exports", [
    ...Object.keys(library),
    ...names.map((name) => (name in library ? name : `type ${name}`)),
  ]);
});

it("keeps the commands and their flags", () => pinned("commands", usageOf(createProgram())));

it("keeps the config's keys", () => pinned("config-keys", keysOf(JSON.parse(editorSchema()))));

it("keeps the explorer's routes", () => {
  const routes = [readingRoutes(), playingRoutes({})].flatMap((app) => app.routes);
  return pinned(
    "routes",
    routes.map(({ method, path }) => `${method} /api${path}`),
  );
});

it("keeps the exit codes", () => {
  expect(exitCodes).toEqual({ done: 0, bug: 1, badInput: 2, incomplete: 3, gateFailed: 4 });
});
