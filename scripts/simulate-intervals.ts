// Prints the tables of docs/statistics.md: npx tsx scripts/simulate-intervals.ts

import { addTallies, tallyClusters } from "../src/results/statistics/clusters.js";
import { estimate } from "../src/results/statistics/estimate.js";
import { jackknife } from "../src/results/statistics/jackknife.js";
import { tQuantile } from "../src/results/statistics/student-t.js";
import { markdownTable } from "../src/support/escape.js";
import { quantile } from "../src/support/numbers.js";
import { Random } from "../src/support/random.js";
import {
  coverage,
  falseDiscoveries,
  type ToyRow,
  usualWorld,
  type World,
} from "../test/support/simulated-hosts.js";

type Method = typeof estimate<ToyRow>;
type Bounds = (
  tallies: number[][],
  figure: (tally: readonly number[]) => number | null,
) => (number | null)[];

function methodOf(bounds: Bounds): Method {
  return (scoreboard, metric, rows) => {
    const tallies = [...tallyClusters(scoreboard, metric, rows, (row) => row.host).values()].map(
      ({ tally }) => tally,
    );
    const [low = null, high = null] = bounds(tallies, metric.value);
    return { ...estimate(scoreboard, metric, rows), low, high };
  };
}

const random = new Random("bootstrap");
const methods: Record<string, Method> = {
  "Units as independent": (scoreboard, metric, rows) => estimate(scoreboard, metric, rows, "unit"),
  "Percentile bootstrap": methodOf((tallies, figure) => {
    const resample = (): number | null =>
      figure(addTallies(tallies.map(() => random.pick(tallies))));
    const values = Float64Array.from(
      Array.from({ length: 400 }, resample).filter((value) => value !== null),
    ).sort();
    return [quantile(values, 0.025), quantile(values, 0.975)];
  }),
  "Jackknife, symmetric": methodOf((tallies, figure) => {
    const [value, spread] = [
      figure(addTallies(tallies)),
      jackknife(tallies, figure, tallies.length),
    ];
    if (value === null || spread === null) return [];
    const margin = tQuantile(0.975, tallies.length - 1) * spread.standardError;
    return [value - margin, value + margin];
  }),
  socbench: estimate,
};

const worlds: Record<string, World> = {
  Usual: usualWorld,
  "Errors bunch more": { ...usualWorld, errorSigma: 2 },
  "Errors don't bunch": { ...usualWorld, errorSigma: 0 },
  "Errors are rare": { ...usualWorld, errorRate: 0.04, errorSigma: 1.5 },
  "Sizes differ more": { ...usualWorld, sizeSigma: 1.5, errorSigma: 1.5 },
  "10 hosts": { ...usualWorld, hosts: 10 },
};

const samples = 2000;

function printTable(columns: Record<string, (world: World) => number[]>): void {
  const percents = (shares: number[]): string =>
    shares.map((share) => (100 * share).toFixed(1)).join(" / ");
  const rows = Object.entries(worlds).map(([name, world]) => [
    name,
    ...Object.values(columns).map((column) => percents(column(world))),
  ]);
  console.log(`${markdownTable(["World", ...Object.keys(columns)], rows)}\n`);
}

console.log("Coverage of MCC / recall / false alarms, %\n");
printTable(
  Object.fromEntries(
    Object.entries(methods).map(([name, method]) => [
      name,
      (world: World) => coverage(world, samples, method),
    ]),
  ),
);
console.log("False discoveries, %\n");
printTable({ socbench: (world) => falseDiscoveries(world, samples) });
