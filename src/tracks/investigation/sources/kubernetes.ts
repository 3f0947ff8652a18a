import { uuid } from "../world/identifiers.js";
import type { Account } from "../world/model.js";
import type { Recorder } from "../world/recorder.js";
import { iso } from "../world/time.js";
import { type Fields, pairs, present } from "./message.js";

export interface KubeRequest {
  verb: "get" | "list" | "watch" | "create" | "update" | "patch" | "delete";
  /** Such as `secrets` or `pods/exec`. */
  resource: string;
  namespace?: string;
  name?: string;
  query?: string;
  code?: number;
  /** The request's body, and what the message says of it. */
  object?: Fields;
  shown?: Fields;
}

function apiOf(resource: string): string {
  if (/role/.test(resource)) return "/apis/rbac.authorization.k8s.io/v1";
  if (/jobs$/.test(resource)) return "/apis/batch/v1";
  return /^(deployments|daemonsets|replicasets)$/.test(resource) ? "/apis/apps/v1" : "/api/v1";
}

export function kubeAudit(
  log: Recorder,
  user: Account,
  ip: string,
  userAgent: string,
  request: KubeRequest,
): void {
  const { verb, namespace, name, query, object, code = verb === "create" ? 201 : 200 } = request;
  const [resource = "", subresource] = request.resource.split("/");
  const isWorkload = user.kind === "cluster";
  const username = isWorkload
    ? `system:serviceaccount:${user.name.slice("sa-".length)}:${user.name}`
    : user.name;
  const target = verb === "create" && !subresource ? undefined : name;
  const path = [
    apiOf(resource),
    namespace && `namespaces/${namespace}`,
    resource,
    target,
    subresource,
  ]
    .filter(Boolean)
    .join("/");
  log.write({
    source: "k8s_audit",
    host: log.company.clusterApi.name,
    user: user.name,
    src_ip: ip,
    dst_ip: log.company.clusterApi.ip,
    message: `Kubernetes ${verb} ${request.resource} by ${user.name}: ${pairs({ namespace, name, ...request.shown, sourceIP: ip, userAgent, code })}`,
    fields: present({
      kind: "Event",
      apiVersion: "audit.k8s.io/v1",
      level: object ? "Request" : "Metadata",
      auditID: uuid(log.random),
      stage: "ResponseComplete",
      requestURI: query ? `${path}?${query}` : path,
      verb,
      user: {
        username,
        groups: [
          ...(isWorkload ? ["system:serviceaccounts"] : user.groups),
          "system:authenticated",
        ],
      },
      sourceIPs: [ip],
      userAgent,
      objectRef: present({ resource, namespace, name, subresource, apiVersion: "v1" }),
      responseStatus: {
        metadata: {},
        ...(code === 403 && { status: "Failure", reason: "Forbidden" }),
        code,
      },
      requestObject: object,
      requestReceivedTimestamp: iso(log.now),
      stageTimestamp: iso(log.now + 4),
      annotations: { "authorization.k8s.io/decision": code === 403 ? "forbid" : "allow" },
    }),
  });
}
