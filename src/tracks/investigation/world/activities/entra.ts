import { entra } from "../../sources/azure.js";
import { uuid } from "../identifiers.js";
import { type Account, placeOf } from "../model.js";
import type { Recorder } from "../recorder.js";
import { type Caller, reachCloud } from "./cloud.js";
import { BROWSER } from "./network.js";

const RESULTS = {
  success: [0, "Success"],
  wrong_password: [50126, "Invalid username or password"],
  locked_out: [50053, "Account is locked"],
  password_expired: [50055, "Password is expired"],
  mfa_required: [50076, "Multi-factor authentication is required"],
  mfa_denied: [500121, "Multi-factor authentication failed"],
  blocked_by_policy: [53003, "Blocked by conditional access"],
} as const;

export interface SignInOptions {
  result?: keyof typeof RESULTS;
  app?: string;
  /** Such as `IMAP4` or `Authenticated SMTP`. */
  client?: string;
  mfa?: boolean;
  /** The enrolled device's name. The default is the caller's workstation, if it calls from one. */
  device?: string;
}

function identityOf(log: Recorder, user: Account): { id: string; userPrincipalName: string } {
  return {
    id: uuid(log.company.random.fork("entra", user.name)),
    userPrincipalName: `${user.name}@${log.company.domain}`,
  };
}

export function signIn(
  log: Recorder,
  { user, from, agent = BROWSER }: Caller,
  options: SignInOptions = {},
): void {
  const place = placeOf(from);
  const {
    result = "success",
    app = "Office 365",
    client = "Browser",
    mfa = result === "success",
  } = options;
  const device =
    options.device ??
    (place.type === "host" && place.kind === "workstation" ? place.name : undefined);
  const [errorCode, reason] = RESULTS[result];
  const address = reachCloud(log, from, log.company.entraApi);
  const { id, userPrincipalName } = identityOf(log, user);
  const details = {
    appDisplayName: app,
    clientAppUsed: client,
    authenticationRequirement: mfa ? "multiFactorAuthentication" : "singleFactorAuthentication",
    userAgent: agent,
  };
  entra(log, {
    category: "SignInLogs",
    operationName: "Sign-in activity",
    resultType: errorCode,
    user,
    from: address,
    shown: { errorCode, result: reason, ...details, device },
    properties: {
      userPrincipalName,
      userId: id,
      ipAddress: address.ip,
      ...details,
      status: errorCode ? { errorCode, failureReason: reason } : { errorCode },
      deviceDetail: { displayName: device ?? "", isManaged: device !== undefined },
      location: { countryOrRegion: address.record.country },
    },
  });
}

/**
 * An entry in the directory's audit log, such as `User registered security info` or `Consent to
 * application`.
 */
export function changeDirectory(
  log: Recorder,
  { user, from }: Caller,
  activity: string,
  target: string,
  changes: Record<string, string> = {},
): void {
  const address = reachCloud(log, from, log.company.entraApi);
  const modifiedProperties = Object.entries(changes).map(([displayName, newValue]) => ({
    displayName,
    oldValue: null,
    newValue,
  }));
  entra(log, {
    category: "AuditLogs",
    operationName: activity,
    resultType: 0,
    user,
    from: address,
    shown: { target, ...changes },
    properties: {
      activityDisplayName: activity,
      result: "success",
      loggedByService: "Core Directory",
      initiatedBy: { user: { ...identityOf(log, user), ipAddress: address.ip } },
      targetResources: [{ displayName: target, modifiedProperties }],
    },
  });
}
