# socbench --config examples/track-threat-intel/socbench.yaml threat-intel --reports single_label.json
plugins: [./plugin.mjs]
