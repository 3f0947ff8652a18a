import { isObject, type JsonObject } from "../../support/json.js";
import type { Envelope } from "./wrapper.js";

/** A search hit, from Elasticsearch, OpenSearch, Kibana or elasticdump. */
export const elasticHit: Envelope = (hit) => {
  if (isObject(hit._source)) return [{ content: hit._source }];
  return hit._index !== undefined && isObject(hit.fields)
    ? [{ content: documentOf(hit.fields) }]
    : undefined;
};

/** In `fields`, each value is a list, and text is there twice. */
function documentOf(fields: JsonObject): JsonObject {
  const entries = Object.entries(fields).filter(([path]) => {
    const original = path.replace(/\.(keyword|text|caseless)$/, "");
    return original === path || fields[original] === undefined;
  });
  return Object.fromEntries(
    entries.map(([path, values]) => [
      path,
      Array.isArray(values) && values.length === 1 ? (values[0] ?? null) : values,
    ]),
  );
}
