const tracks = "^src/tracks/[^/]+/";
const topLevel = "^src/[^/]+\\.ts$";

const layer = (name, from, to) => ({ name, severity: "error", from: { path: from }, to: { path: to } });

/** Everything that a contestant is, is told, or can call. The oracles alone may know the answers. */
const labelFree = [
  "^src/(engine|providers|config|support)/",
  "^src/tracks/detection/(tools|corpus|detectors|contestants)/",
  "^src/tracks/detection/(brief|casting|rhythm)\\.ts$",
  "^src/tracks/investigation/(tools|search|techniques|contestants|baseline|poison)/",
  "^src/tracks/investigation/(brief|cases|casting)\\.ts$",
];

module.exports = {
  forbidden: [
    {
      name: "label-firewall",
      comment: "Labels and answer keys are opened only in truth/, which nothing on a contestant's side may reach.",
      severity: "error",
      from: { path: labelFree, pathNot: "/contestants/oracle[^/]*\\.ts$" },
      to: { path: `${tracks}truth/`, reachable: true },
    },
    {
      name: "label-files-stay-in-truth",
      comment: "Only truth/, and the code that writes an index, may know the names of its label files.",
      severity: "error",
      from: { pathNot: "^src/tracks/detection/(truth|indexing)/" },
      to: { path: "^src/tracks/detection/truth/layout\\.ts$" },
    },
    layer("support-is-the-bottom", "^src/support/", "^src/(?!support/)"),
    layer("config-is-below-the-engine", "^src/config/", "^src/(?!config/|support/)"),
    layer("providers-know-no-engine", "^src/providers/", "^src/(?!providers/|config/|support/)"),
    layer("engine-knows-no-track", "^src/(engine|results)/", [tracks, topLevel, "^src/(cli|serve)/"]),
    layer("detection-stands-alone", "^src/tracks/detection/", [topLevel, "^src/(tracks/investigation|cli|serve)/"]),
    layer("investigation-stands-alone", "^src/tracks/investigation/", [topLevel, "^src/(tracks/detection|cli|serve)/"]),
    layer("only-commands-use-the-cli", "^src/(?!cli/)", "^src/cli/"),
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: {
    exclude: { path: ["\\.test\\.ts$", "node_modules"] },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
