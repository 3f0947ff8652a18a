import type { Config } from "../../../config/schema.js";
import type { JobOptions } from "../../../support/log.js";
import type { FlowSuite } from "./build-suite.js";

export const flowsV1Data: FlowSuite = {
  name: "flows-v1",
  sources: ["flows"],
  dataHash: "429e3789b862caf0",
  unitSettings: {
    // A single flow to a renamed address says little, so nearly every host is cut into windows.
    host_egress_fanout_K: 4,
    host_egress_window_minutes: 5,
    max_flows_per_unit: 1000,
    known_malicious_is_positive: 1,
  },
};

/** docs/suites.md describes it. */
export const flowsV1 = {
  ...flowsV1Data,
  description: "units of real traffic from infected and clean hosts",
  async prepare(config: Config, job: JobOptions & { mirror?: string }): Promise<{ datasetHash: string }> {
    const { suiteIndex } = await import("./build-suite.js");
    const { manifest } = await suiteIndex(config, flowsV1Data, job);
    return { datasetHash: manifest.dataset_hash };
  },
};
