/** The files of `indexes/<dataset_hash>/` that hold no labels. */
export const indexFiles = {
  /** `flow_id`, `capture_id` and the fields of `FlowFields`, in the order of `flow_id`. */
  flows: "flows.parquet",
  /** The fields of `Unit`. */
  units: "units.parquet",
  /**
   * A row for each source: `capture_id src_ip flow_count distinct_destinations distinct_dst_ports
   * bytes_out bytes_in pkts_out pkts_in unanswered ts_start_min ts_start_max`.
   * `unanswered` counts flows whose `bytes_in` is 0, and is null if none has a `bytes_in`.
   */
  hosts: "rollups/hosts.parquet",
  /** `capture_id dst_ip flow_count distinct_sources` */
  destinations: "rollups/destinations.parquet",
  /** `capture_id protocol dst_port flow_count distinct_sources` */
  services: "rollups/services.parquet",
} as const;
