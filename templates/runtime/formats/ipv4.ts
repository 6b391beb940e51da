const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$/;

/** A dotted IPv4 address. Leading zeros are refused, since some readers take them for octal. */
export function isIpv4(text: string): boolean {
  return IPV4.test(text);
}
