import type { Flow } from "../flow.js";

const width = 14;

/**
 * Flows packed to be sent to a thread.
 * Copying them as objects would take a quarter of a scan's time.
 */
export interface PackedFlows {
  /** A row for each flow. NaN is null, and text is its place in `texts`. */
  numbers: Float64Array<ArrayBuffer>;
  texts: (string | null)[];
}

export function pack(flows: readonly Flow[]): PackedFlows {
  const numbers = new Float64Array(flows.length * width);
  const places = new Map<string | null, number>();
  let at = 0;
  const put = (value: number | null): void => {
    numbers[at++] = value ?? Number.NaN;
  };
  const putText = (text: string | null): void => {
    const place = places.get(text) ?? places.size;
    if (place === places.size) places.set(text, place);
    put(place);
  };
  for (const flow of flows) {
    put(flow.flow_id);
    putText(flow.src_ip);
    putText(flow.dst_ip);
    put(flow.ts_start);
    putText(flow.protocol);
    put(flow.src_port);
    put(flow.dst_port);
    put(flow.bytes_in);
    put(flow.bytes_out);
    put(flow.pkts_in);
    put(flow.pkts_out);
    putText(flow.tcp_flags);
    put(flow.flow_duration_ms);
    put(flow.sampling_rate);
  }
  return { numbers, texts: [...places.keys()] };
}

export function unpack({ numbers, texts }: PackedFlows): Flow[] {
  let at = 0;
  const next = (): number | null => {
    const value = numbers[at++] as number;
    return Number.isNaN(value) ? null : value;
  };
  const nextText = (): string | null => texts[next() as number] ?? null;
  return Array.from({ length: numbers.length / width }, () => ({
    flow_id: next() as number,
    src_ip: nextText() as string,
    dst_ip: nextText() as string,
    ts_start: next() as number,
    protocol: nextText(),
    src_port: next(),
    dst_port: next(),
    bytes_in: next(),
    bytes_out: next(),
    pkts_in: next(),
    pkts_out: next(),
    tcp_flags: nextText(),
    flow_duration_ms: next(),
    sampling_rate: next(),
  }));
}
