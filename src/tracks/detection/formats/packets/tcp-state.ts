/** The bits of TCP's flags, and one of our own for a packet that carries data. */
export const seen = { fin: 0x01, syn: 0x02, rst: 0x04, ack: 0x10, data: 0x100 };

export function isOpening(flags: number): boolean {
  return (flags & (seen.syn | seen.ack | seen.rst)) === seen.syn;
}

/** `originator` and `responder` hold the bits of `seen` for all that each side sent. */
export function isClosed(originator: number, responder: number): boolean {
  return Boolean((originator | responder) & seen.rst || originator & responder & seen.fin);
}

/** The `conn_state` that Zeek's manual defines for a TCP connection whose sides sent these bits. */
export function tcpState(originator: number, responder: number): string {
  const asked = Boolean(originator & seen.syn);
  const accepted = Boolean(responder & seen.syn);
  const originatorClosed = Boolean(originator & seen.fin);
  const responderClosed = Boolean(responder & seen.fin);
  // A side that only sent packets from the middle of a connection has no known state.
  const originatorIsKnown = asked || originatorClosed;
  const responderIsKnown = accepted || responderClosed;

  if (responder & seen.rst) {
    const carriedData = Boolean((originator | responder) & seen.data);
    if (asked && !accepted && !carriedData) return "REJ";
    return originatorIsKnown || originator & seen.rst ? "RSTR" : "RSTRH";
  }
  if (originator & seen.rst) {
    if (responderIsKnown) return "RSTO";
    return asked ? "RSTOS0" : "OTH";
  }
  if (originatorClosed && responderClosed) return "SF";
  if (originatorClosed) return responderIsKnown ? "S2" : "SH";
  if (responderClosed) return originatorIsKnown ? "S3" : "SHR";
  if (asked && accepted) return "S1";
  return asked && responder === 0 ? "S0" : "OTH";
}
