// Patterns for a service as `serviceOf` writes it.

/** Name look-ups, time, address leases and discovery are regular, and often unanswered, by nature. */
export const housekeeping =
  /^UDP\/(53|67|68|123|137|138|546|547|1900|3702|5353|5355)$|^(ARP|RARP|IGMP|LLC)|6.*ICMP|ICMP.*6/;
export const web = /^(TCP|UDP)\/(80|443)$/;
