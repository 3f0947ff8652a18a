import type { Random } from "../../../../support/random.js";
import type { Company } from "../../world/company.js";
import type { OutsiderOptions } from "../../world/internet.js";
import type { Account, Host, Outsider, Person } from "../../world/model.js";

/**
 * Assigns the company's people and things to stories. None is assigned twice, so stories never
 * overlap.
 */
export class Cast {
  readonly company: Company;
  readonly random: Random;
  private readonly dealt = new Set<unknown>();

  constructor(company: Company, random: Random) {
    this.company = company;
    this.random = random;
  }

  /** One from any of the company's lists. A person comes with their workstation. */
  one<Item>(list: readonly Item[]): Item {
    const free = this.free(list);
    if (free.length === 0)
      throw new Error(
        `The scenario's stories need more than the company's ${list.length} of a kind.`,
      );
    const item = this.random.pick(free);
    this.dealt.add(item);
    this.dealt.add((item as Partial<Person>).workstation);
    return item;
  }

  /** Those that have no part in any story so far. */
  free<Item>(list: readonly Item[]): Item[] {
    return list.filter((item) => !this.dealt.has(item));
  }

  outsider(options?: OutsiderOptions): Outsider {
    return this.company.internet.add(options);
  }

  /**
   * Something of the same kind with no part in any story. Call it only after every story is told.
   */
  bystanderLike(asset: Host | Account, random: Random): Host | Account {
    const all: (Host | Account)[] =
      asset.type === "host" ? this.company.hosts : this.company.accounts;
    const free = all.filter((other) => !this.dealt.has(other) && other.kind !== "infrastructure");
    const sameKind = free.filter((other) => other.kind === asset.kind);
    const sameRole = sameKind.filter((other) => other.role === asset.role);
    return random.pick([sameRole, sameKind].find((alike) => alike.length > 0) ?? free);
  }
}
