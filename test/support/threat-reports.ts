const subjects = {
  "T1003.001": ["dumps credentials from LSASS memory", "reads the memory of lsass for passwords"],
  "T1053.005": ["creates a scheduled task to persist", "runs daily from a scheduled task"],
  "T1059.001": ["runs an encoded PowerShell command", "starts a PowerShell script"],
};

/** A synthetic file in the shape of TRAM's: twelve reports of six sentences. */
export function syntheticTramFile() {
  const rows = Array.from({ length: 12 }, (_, report) =>
    Object.entries(subjects).flatMap(([label, phrases]) =>
      phrases.map((phrase) => ({
        text: `Sample ${report} ${phrase}.`,
        label,
        doc_title: `Synthetic report ${report}`,
      })),
    ),
  );
  return JSON.stringify(rows.flat());
}
