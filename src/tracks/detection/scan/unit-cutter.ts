import { habitFlowLimit } from "../detectors/features/habits.js";
import type { ScannedFlow } from "./sorted-flows.js";

type UnitFlows = [ScannedFlow, ...ScannedFlow[]];

interface Host {
  /** Its number in this scan. */
  id: number;
  /** So far. */
  flowCount: number;
  /** Its first flows, from which a learned detector draws its habits. */
  history: ScannedFlow[];
}

export interface CutUnit {
  host: Host;
  flows: UnitFlows;
}

/**
 * Cuts flows that come host by host, in time order, into the units of an index. It holds one host's
 * history and open units, and gives out a host's units only once that history is whole.
 */
export class UnitCutter {
  private readonly windowMicroseconds: number;
  private readonly mostFlows: number;
  private host: Host = { id: 0, flowCount: 0, history: [] };
  private readonly open = new Map<string | number, UnitFlows>();
  private closed: UnitFlows[] = [];
  private ready: CutUnit[] = [];

  constructor(windowMicroseconds: number, mostFlows: number) {
    this.windowMicroseconds = windowMicroseconds;
    this.mostFlows = mostFlows;
  }

  take(flows: readonly ScannedFlow[]): CutUnit[] {
    for (const flow of flows) this.add(flow);
    if (this.host.history.length >= habitFlowLimit) this.release();
    return this.ready.splice(0);
  }

  end(): CutUnit[] {
    this.endHost();
    return this.ready.splice(0);
  }

  private add(flow: ScannedFlow): void {
    const [first] = this.host.history;
    if (first && (first.src_ip !== flow.src_ip || first.capture !== flow.capture)) this.endHost();
    if (this.host.flowCount++ < habitFlowLimit) this.host.history.push(flow);

    const bucket = Math.floor(Math.round(flow.ts_start * 1e6) / this.windowMicroseconds);
    const slot = flow.fans_out ? bucket : flow.dst_ip;
    const unit = this.open.get(slot);
    if (unit && unit.length < this.mostFlows) {
      unit.push(flow);
      return;
    }
    if (flow.fans_out) this.closeAll();
    else if (unit) this.closed.push(unit);
    this.open.set(slot, [flow]);
  }

  private closeAll(): void {
    for (const unit of this.open.values()) this.closed.push(unit);
    this.open.clear();
  }

  private release(): void {
    for (const flows of this.closed) this.ready.push({ host: this.host, flows });
    this.closed = [];
  }

  private endHost(): void {
    this.closeAll();
    this.release();
    this.host = { id: this.host.id + 1, flowCount: 0, history: [] };
  }
}
