/** Bedrock writes a region and a maker before the name, as in `us.anthropic.claude-opus-4-7`. */
const bedrockPrefix = /^([a-z-]+\.)?(anthropic|openai|amazon|meta|mistral|cohere|qwen|google)\./;
/**
 * A file type, a routing variant of OpenRouter's, or the revision that Bedrock and Vertex AI add.
 */
const routeSuffix = /(\.gguf|:(free|nitro|floor|exacto)|-v\d+:\d+(:\w+)?|@default)$/;
const claudeRevision = /^(claude.*)-v\d+(@|$)/;
/** A date in any of the vendors' spellings, or Gemini's serial number. */
const snapshotSuffix = /[-@](\d{4}-\d\d-\d\d|\d{8}|\d\d-20\d\d|[01]\d-[0-3]\d|\d{4}|00\d)$/;
const latestSuffix = /[-:@]latest$/;

interface ModelName {
  /** Sorted, since routes differ on the order: `claude-opus-4-7` is also `claude-4.7-opus`. */
  words: string[];
  version: string;
  snapshot: string | null;
  isLatest: boolean;
}

/**
 * Whether the server answered with the model that was asked for. A dated snapshot, an alias and a
 * route's prefix make no difference. Another size, version or snapshot does.
 */
export function isSameModel(asked: string, served: string): boolean {
  const wanted = parseModelName(asked);
  const got = parseModelName(served);
  // An alias such as gemini-flash-latest stands for whichever version is newest, even a preview.
  if (wanted.isLatest && wanted.version === "") {
    return wanted.words.join() === got.words.filter((word) => word !== "preview").join();
  }
  const bothAreDated = wanted.snapshot !== null && got.snapshot !== null;
  if (bothAreDated && wanted.snapshot !== got.snapshot) return false;
  return wanted.words.join() === got.words.join() && wanted.version === got.version;
}

function parseModelName(id: string): ModelName {
  const lastSegment = id.trim().toLowerCase().split(/[/\\]/).at(-1) ?? "";
  const withoutRoute = lastSegment.replace(bedrockPrefix, "").replace(routeSuffix, "");
  const name = withoutRoute.replace(claudeRevision, "$1$2");
  const parts = name
    .replace(latestSuffix, "")
    .replace(snapshotSuffix, "")
    .split(/[-_.: ]+/);
  const isNumber = (part: string): boolean => /^\d+$/.test(part);
  return {
    words: parts.filter((part) => !isNumber(part)).sort(),
    // claude-opus-4-0 is an alias of claude-opus-4.
    version: parts.filter(isNumber).join(".").replace(/\.0$/, ""),
    snapshot: snapshotSuffix.exec(name)?.[1]?.replaceAll("-", "") ?? null,
    isLatest: latestSuffix.test(name),
  };
}
