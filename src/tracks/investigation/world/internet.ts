import type { Random } from "../../../support/random.js";
import type { Outsider } from "./model.js";
import { DAY, iso } from "./time.js";

/** Feeds often know nothing, and are sometimes wrong either way. */
const REPUTATIONS = {
  hostile: [
    "unknown",
    "unknown",
    "unknown",
    "unknown",
    "suspicious",
    "suspicious",
    "malicious",
    "malicious",
    "clean",
  ],
  harmless: [
    "clean",
    "clean",
    "clean",
    "clean",
    "clean",
    "clean",
    "unknown",
    "unknown",
    "unknown",
    "unknown",
    "unknown",
    "suspicious",
    "suspicious",
    "malicious",
  ],
  neutral: [
    "unknown",
    "unknown",
    "unknown",
    "unknown",
    "clean",
    "clean",
    "suspicious",
    "malicious",
  ],
};

const HOSTERS = [
  "Bluepeak Hosting",
  "Corvid Cloud",
  "Lattice Compute",
  "Northgate VPS",
  "Tern Networks",
];
const COUNTRIES = ["GB", "GB", "US", "US", "DE", "NL", "IE", "FR", "SG", "BR", "RO"];
const FIRST_WORDS =
  "amber brisk cedar delta ember flint harbor indigo juniper lumen maple nimbus opal quartz rowan slate tidal vela".split(
    " ",
  );
const LAST_WORDS =
  "cdn cloud data desk docs forms hub labs link metrics portal share static sync works".split(" ");

export interface OutsiderOptions {
  /** Tilts its reputation and age. The default, `neutral`, suits whatever an alert names. */
  leaning?: keyof typeof REPUTATIONS;
  /** Must end in `.example`. */
  domain?: string;
  owner?: string;
  country?: string;
}

/**
 * Hands out addresses from the documentation and benchmark ranges. Hostile and harmless ones share
 * a pool.
 */
export class Internet {
  readonly known = new Map<string, Outsider>();
  private readonly domains = new Set<string>();
  private readonly random: Random;
  private readonly today: number;

  constructor(random: Random, today: number) {
    this.random = random;
    this.today = today;
  }

  add({ leaning = "neutral", domain, owner, country }: OutsiderOptions = {}): Outsider {
    const { random } = this;
    const isNew = random.chance({ hostile: 0.6, neutral: 0.4, harmless: 0.1 }[leaning]);
    const outsider: Outsider = {
      type: "outsider",
      ip: this.freeAddress(),
      domain: domain ?? this.freeDomain(),
      record: {
        owner: owner ?? random.pick(HOSTERS),
        country: country ?? random.pick(COUNTRIES),
        reputation: random.pick(REPUTATIONS[leaning]),
        first_seen: iso(this.today - (isNew ? random.int(0, 3) : random.int(20, 700)) * DAY).slice(
          0,
          10,
        ),
      },
    };
    this.known.set(outsider.ip, outsider);
    return outsider;
  }

  private freeAddress(): string {
    const { random } = this;
    const network = random.pick([
      "192.0.2",
      "198.51.100",
      "203.0.113",
      `198.${random.int(18, 19)}.${random.int(0, 255)}`,
    ]);
    const ip = `${network}.${random.int(2, 254)}`;
    return this.known.has(ip) ? this.freeAddress() : ip;
  }

  private freeDomain(): string {
    const number = this.domains.size > 150 ? this.domains.size : "";
    const domain = `${this.random.pick(FIRST_WORDS)}-${this.random.pick(LAST_WORDS)}${number}.example`;
    if (this.domains.has(domain)) return this.freeDomain();
    this.domains.add(domain);
    return domain;
  }
}
