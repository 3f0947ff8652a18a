import { messageFrom } from "./message.js";
import type { Summary } from "./record-kind.js";
import { addressIn } from "./values.js";

const account = String.raw`([\p{L}\p{M}\w.@\\$-]*[\p{L}\p{M}\w$])`;

/** Keeps "for user sessions and the like" from naming an account. */
const afterAccount = String.raw`(?=[.'"]?$|['"(,:]| (?:from |by |\[|[\da-f]*[.:]))`;

/** How sshd, sudo, su, PAM and the account tools name an account. The first that fits counts. */
const accountPatterns = [
  `^\\s*${account} : .*\\bCOMMAND=`,
  `^(?:message repeated \\d+ times: \\[ )?(?:Accepted|Failed|Postponed|Partial) \\S+ for (?:invalid user )?${account} from `,
  `(?:attempts exceeded|[Aa]uthentication failures?) for (?:invalid user |illegal user )?${account}`,
  `^Starting session: .* for ${account} from `,
  `^\\(to \\S+\\) ${account} on `,
  `\\bsu for \\S+ by ${account}`,
  `^\\(${account}\\) CMD `,
  `^new user: name=${account}`,
  `password changed for ${account}`,
  `\\buser=${account}`,
  `\\b(?:[Ii]nvalid|[Ii]llegal|authenticating|for|of|from|by|session:|delete) user ['"]?(?!from )${account}${afterAccount}`,
  `^User ${account} (?:from \\S+ )?not allowed`,
].map((pattern) => new RegExp(pattern, "u"));

const sourcePattern =
  /(?:\bfrom|\bby|\bwith|\buser \S+) (?=[\da-f]*[.:])(\S+)|\b(?:rhost|SRC)=(\S+)/gi;
/** Accounts and addresses stand early in a line. */
const searchedLength = 2000;

/** What a Linux program's line says, whether syslog or the journal kept it. */
export function summarizeLinuxMessage(
  host: string | null,
  heading: string,
  message: string,
): Summary {
  const text = message.slice(0, searchedLength);
  const sources = [...text.matchAll(sourcePattern)].map(([, named, assigned]) =>
    addressAtStart(named ?? assigned),
  );
  return {
    source: "linux",
    host,
    user: accountIn(text),
    // The last, since whoever logs in chooses the account's name, which comes first.
    src_ip: sources.findLast((address) => address !== null) ?? null,
    dst_ip: addressAtStart(/\bDST=(\S+)/.exec(text)?.[1]),
    message: messageFrom(`${heading}: ${message}`, []),
  };
}

function accountIn(text: string): string | null {
  for (const pattern of accountPatterns) {
    const name = pattern.exec(text)?.[1];
    if (name !== undefined) return name;
  }
  return null;
}

function addressAtStart(word = ""): string | null {
  return addressIn(word) ?? addressIn(word.replace(/[.,:;\])]$/, ""));
}
