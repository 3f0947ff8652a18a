import { type KubeRequest, kubeAudit } from "../../sources/kubernetes.js";
import { syslog } from "../../sources/linux.js";
import { type Host, type Process, placeOf } from "../model.js";
import type { Recorder } from "../recorder.js";
import type { Caller } from "./cloud.js";
import { run, running } from "./processes.js";

export interface Pod {
  namespace: string;
  name: string;
  node: Host;
  image: string;
  privileged?: boolean;
  /** A folder of the node that the pod mounts. */
  hostPath?: string;
}

/** Any request to the cluster's API. */
export function kube(
  log: Recorder,
  { user, from, agent = "kubectl/v1.31.2" }: Caller,
  request: KubeRequest,
): void {
  kubeAudit(log, user, placeOf(from).ip, agent, request);
}

export function createPod(log: Recorder, caller: Caller, pod: Pod): Pod {
  const { namespace, name, node, image, privileged = false, hostPath } = pod;
  const spec = {
    nodeName: node.name,
    containers: [{ name: "main", image, securityContext: { privileged } }],
    volumes: hostPath ? [{ name: "host", hostPath: { path: hostPath } }] : [],
  };
  kube(log, caller, {
    verb: "create",
    resource: "pods",
    namespace,
    name,
    object: { kind: "Pod", apiVersion: "v1", metadata: { name, namespace }, spec },
    shown: { image, nodeName: node.name, privileged, hostPath },
  });
  log.wait(log.random.between(1, 4));
  syslog(
    log,
    node,
    "kubelet",
    `Started container namespace=${namespace} name=${name} image=${image}`,
  );
  return pod;
}

/** Returns the command's process, as the node's auditd sees it. */
export function execInPod(
  log: Recorder,
  caller: Caller,
  { namespace, name, node }: Pod,
  command: string,
): Process {
  const query = command
    .split(" ")
    .map((word) => `command=${encodeURIComponent(word)}`)
    .join("&");
  kube(log, caller, {
    verb: "create",
    resource: "pods/exec",
    namespace,
    name,
    query,
    code: 101,
    shown: { command },
  });
  return run(log, running(log, node, `containerd-shim-runc-v2 -id ${name}`), command);
}
