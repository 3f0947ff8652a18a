import { burst, byLoudness } from "../draws.js";
import { nearOrFar, usualContact } from "../host.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";

const smb = 445;
const storePorts = [22, smb, 873, 993, 1433, 3306, 5432, 6379, 27017];

/** An intruder empties a share, mailbox or database that the host may use. Ransomware also writes each file back. */
export const looting: Attack = {
  name: "looting",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const { address: to, port } = usualContact(random, host, storePorts, 0.9) ?? {
      address: nearOrFar(random, host, 1),
      port: random.pick(storePorts),
    };
    const encrypts = port === smb && random.chance(0.5);
    const batchBytes = byLoudness(random, loudness, 5e6, 1e8);
    return burst(
      random,
      host,
      byLoudness(random, loudness, 5, 60),
      byLoudness(random, loudness, 60, 5),
      0.15,
    ).map((at) => {
      const received = random.logNormal(batchBytes, 0.4);
      const sent = 2000 + received * (encrypts ? 1.01 : 0.002);
      return wire.session({
        at,
        to,
        port,
        sent,
        received,
        turns: received / 65536,
        seconds: random.logNormal(1, 0.4),
      });
    });
  },
};
