import { burst, nowAndThen, partOf, popular, repeat } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** A person reads pages in sessions. Each page pulls from several servers, looked up first unless cached. */
export const browsing: Behaviour = {
  name: "browsing",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const cachedUntil = new Map<string, number>();
    const quicChance = random.pick([0, 0.15, 0.35]);
    const pages = nowAndThen(random, host, 2).flatMap(() =>
      burst(random, partOf(random, host, 0.5), random.int(1, 4), 70, 0.9),
    );
    return pages
      .sort((a, b) => a - b)
      .flatMap((opened) => {
        const servers = repeat(random.int(2, 11), () =>
          random.chance(0.15) ? host.remoteAddress(random) : popular(random, site.webServers),
        );
        return servers.flatMap((to, index) => {
          const asked = opened + (index === 0 ? 0 : 0.3 + random.exponential(0.8));
          const lookups = asked < (cachedUntil.get(to) ?? 0) ? [] : [wire.lookup(asked)];
          if (lookups.length > 0) cachedUntil.set(to, asked + random.pick([60, 300, 3600]));
          const at =
            asked + (lookups[0]?.flow_duration_ms ?? 0) / 1000 + random.between(0.001, 0.01);
          const [sent, received] = [random.logNormal(1500, 0.9), random.logNormal(2e4, 1.9)];
          const fetch = {
            at,
            to,
            port: random.chance(0.07) ? 80 : 443,
            sent,
            received,
            turns: random.int(1, 6),
            seconds: random.logNormal(12, 1.4),
          };
          if (random.chance(0.02)) return [...lookups, wire.unanswered({ ...fetch, tries: 3 })];
          return [
            ...lookups,
            fetch.port === 443 && random.chance(quicChance) ? wire.udp(fetch) : wire.session(fetch),
          ];
        });
      });
  },
};
