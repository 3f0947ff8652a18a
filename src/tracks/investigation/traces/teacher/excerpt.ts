import { shorten } from "../../../../support/text.js";

const shortestQuote = 12;
const longestQuote = 140;

/**
 * The parts of a message that say what happened, the most informative first.
 * If a pattern has a group, only that is quoted.
 */
const quotablePatterns = [
  /ScriptBlockText=.*/,
  /COMMAND=.*/,
  /(?:CommandLine|commandLine|proctitle|command)=(?:"[^"]+"|\S{16,})/,
  /CommandLine=\S+ Parent\w+=(?:"[^"]+"|\S+)|parent=\S+ proctitle=\S+/,
  /(?:TargetFilename|ObjectName|TargetObject|ImageLoaded|TargetImage|DeviceDescription)=(?:"[^"]+"|\S+)/,
  /(?:ServiceFileName|TaskName|QueryName|signature|server_name|query| path)=(?:"[^"]+"|\S+)/,
  /subject="[^"]+"(?: (?:attachment|link)=\S+)?/,
  /ShareName=\S+ RelativeTargetName=\S+/,
  /TargetUserName=\S+ (?:LogonType=\d+(?: IpAddress=[\d.]+)?|TargetServerName=\S+|ServiceName=\S+)/,
  /DestinationIp=\S+ DestinationPort=\d+(?: DestinationHostname=\S+)?/,
  /SYSCALL=connect.*/,
  /name=\S+ nametype=\w+/,
  /method=\w+ host=\S+ uri=\S+/,
  /nginx\[\d+\]: (.*?" \d{3})/,
  /^Zeek conn (.*resp_bytes=\d+)/,
  /^CloudTrail \S+ (.*sourceIPAddress=\S+)/,
  /^Entra ID ([^:]+: ipAddress=\S+(?: location=\w+ errorCode=\d+)?)/,
  /^Kubernetes ([^:]+: namespace=\S+(?: name=\S+)?)/,
  /\]: (.*)/,
  /: (.*)/,
];

/** The piece of a message that an analyst would quote. */
export function excerptOf(message: string): string {
  for (const pattern of quotablePatterns) {
    const found = pattern.exec(message)?.at(-1)?.trim();
    if (found !== undefined && found.length >= shortestQuote) return wholeWords(found);
  }
  return wholeWords(message);
}

/** A name or an address that is cut in two would read as another one. */
function wholeWords(text: string): string {
  if (text.length <= longestQuote) return text.replace(/…$/, "");
  const end = text.lastIndexOf(" ", longestQuote);
  if (end >= shortestQuote) return text.slice(0, end);
  return shorten(text, 2 * longestQuote).replace(/…$/, "");
}
