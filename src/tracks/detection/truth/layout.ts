/** The files of `indexes/<dataset_hash>/` that hold labels, or names that give them away. */
export const truthFiles = {
  /** An `IndexManifest`. */
  manifest: "manifest.json",
  /**
   * `flow_id label family`, in the order of `flow_id`.
   * `family` is null unless a malicious flow's file names one.
   */
  labels: "labels.parquet",
  /** `eval_unit_id gold_label malicious_flow_count labelled_flow_count` */
  unitLabels: "unit_labels.parquet",
  evalUnits: "eval_units.jsonl",
} as const;

/**
 * `flow_id file line uid injected_attack`: where each flow was read, or which attack it was made
 * for. In Parquet, `line` is the row. Paths give labels away as the names of captures do.
 */
export const originsFile = "origins.parquet";
