import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The page's policy allows no data: addresses.
    assetsInlineLimit: 0,
    // It is served from the same machine, where one file is quickest.
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    license: { fileName: "third-party-licences.md" },
    rolldownOptions: {
      onLog(level, log, report) {
        // SWR's "use client" is for server rendering, which the explorer doesn't use.
        if (log.code !== "MODULE_LEVEL_DIRECTIVE") report(level, log);
      },
    },
  },
});
