// Patterns for a service as `serviceOf` writes it.

/** Name look-ups, time, address leases and discovery are regular, and often unanswered, by nature. */
export const housekeeping =
  /^UDP\/(53|67|68|123|137|138|546|547|1900|3702|5353|5355)$|^(ARP|RARP|IGMP|LLC)|6.*ICMP|ICMP.*6/;
export const web = /^(TCP|UDP)\/(80|443)$/;

export const webPorts = [80, 443];

/** A connection follows a name lookup if its host began a DNS flow at most this long before. */
export const lookupLeadSeconds = 2;
/** After a shorter pause, a host goes back to an address without asking for its name again. */
export const reconnectPauseSeconds = 10;
