/** From the top down. A folder may import only from those below it. */
const layers = [
  "cli",
  "serve",
  "tracks",
  "campaigns",
  "logs",
  "attack",
  "data",
  "terminal",
  "results",
  "engine",
  "providers",
  "config",
  "support",
];

/**
 * The kinds of module that may reach a `truth/`, directly or through others. Any other file of a track may not,
 * whatever it is called, so a new folder starts outside the wall.
 */
const mayReachTruth = [
  // The declaration, and the two files that hand a track's data to its other parts.
  "(track|data|contestants)\\.ts$",
  // What holds the answers, and what writes them.
  "(truth|indexing|generate|suites)/",
  // What judges or shows an attempt that is over.
  "(grading|display|sharing|audit|analysis)/",
  // What draws samples by label, and what learns from labels.
  "(sampling|training|traces)/",
  "commands/",
  "contestants/oracle[^/]*\\.ts$",
];

const trackFolder = "^src/(tracks/[^/]+|campaigns)/";
const libraryFiles = "^src/[^/]+\\.ts$";

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

const layerRules = layers.slice(1).map((layer, i) => {
  const above = `^src/(${layers.slice(0, i + 1).join("|")})/`;
  // The library's own files lie between `serve` and the tracks.
  const forbidden = layer === "serve" ? [above] : [above, libraryFiles];
  return forbid(`${layer}-imports-downward`, { path: `^src/${layer}/` }, { path: forbidden });
});

module.exports = {
  forbidden: [
    forbid(
      "label-firewall",
      { path: trackFolder, pathNot: mayReachTruth.map((kind) => trackFolder + kind) },
      { path: "/truth/", reachable: true },
    ),
    forbid(
      "label-files-stay-in-truth",
      { pathNot: "^src/tracks/[^/]+/(truth|indexing)/" },
      { path: "/truth/layout\\.ts$" },
    ),
    ...layerRules,
    forbid("only-commands-use-the-cli", { path: libraryFiles }, { path: "^src/cli/" }),
    forbid(
      "tracks-stand-alone",
      { path: "^src/tracks/([^/]+)/" },
      { path: "^src/tracks/[^/]+/", pathNot: "^src/tracks/$1/" },
    ),
    forbid(
      "shared-code-names-no-track",
      { path: "^src/(cli/|serve/|tracks/[^/]+\\.ts$)" },
      // Alerts and cost at a day's volume of flows have released flags and a released route.
      { path: "^src/tracks/[^/]+/", pathNot: "/analysis/operating-" },
    ),
    // A lazy import is made when all modules have loaded, so it closes no circle.
    forbid(
      "no-cycles",
      {},
      { circular: true, viaOnly: { dependencyTypesNot: ["type-only", "dynamic-import"] } },
    ),
  ],
  options: {
    exclude: { path: ["\\.test\\.ts$", "node_modules"] },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
