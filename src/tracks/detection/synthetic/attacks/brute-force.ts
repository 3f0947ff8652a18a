import { burst, byLoudness, repeat } from "../draws.js";
import { nearOrFar, usualContact } from "../host.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";

/** What one failed login costs on each service. */
const logins = [
  { port: 21, sent: 40, received: 130, turns: 3, seconds: 3 },
  { port: 22, sent: 1500, received: 2100, turns: 7, seconds: 3 },
  { port: 23, sent: 70, received: 190, turns: 8, seconds: 4 },
  { port: 80, sent: 520, received: 2600, turns: 1, seconds: 0.3 },
  { port: 443, sent: 640, received: 1900, turns: 1, seconds: 0.4 },
  { port: 445, sent: 900, received: 750, turns: 3, seconds: 0.05 },
  { port: 993, sent: 90, received: 260, turns: 2, seconds: 2 },
  { port: 3306, sent: 190, received: 180, turns: 2, seconds: 0.02 },
  { port: 3389, sent: 1300, received: 1700, turns: 5, seconds: 1 },
  { port: 5432, sent: 280, received: 260, turns: 3, seconds: 0.03 },
];

/** Password guessing against one service, or sprayed over a few. The last guess may be right. */
export const bruteForce: Attack = {
  name: "brute_force",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const usual = usualContact(
      random,
      host,
      logins.map(({ port }) => port),
      0.6,
    );
    const login = logins.find(({ port }) => port === usual?.port) ?? random.pick(logins);
    const targets = usual
      ? [usual.address]
      : repeat(random.pick([1, 1, 2, 6]), () => nearOrFar(random, host, 0.7));
    const times = burst(
      random,
      host,
      byLoudness(random, loudness, 12, 300),
      byLoudness(random, loudness, 45, 0.8),
    );
    const guessesEach = random.pick([1, 1, 3]);
    const bannedAfter = random.chance(0.2) ? times.length * random.between(0.3, 0.9) : times.length;
    const succeeds = random.chance(0.3);
    return times.map((at, index) => {
      const call = { at, to: random.pick(targets), port: login.port };
      if (index > bannedAfter) return wire.refused(call);
      if (succeeds && index === times.length - 1) {
        return wire.session({
          ...call,
          sent: random.logNormal(9e3, 1),
          received: random.logNormal(6e4, 1),
          turns: 60,
          seconds: random.logNormal(120, 0.7),
        });
      }
      return wire.session({
        ...call,
        sent: login.sent + guessesEach * random.int(8, 40),
        received: login.received + guessesEach * 36,
        turns: login.turns + guessesEach - 1,
        seconds: random.logNormal(login.seconds * guessesEach, 0.15),
      });
    });
  },
};
