import { type Command, Option } from "commander";

/** How flow files are read, for each command that reads them. */
export function withReadingFlags(command: Command): Command {
  return command
    .argument("[paths...]", "flow files, or folders of them: each folder is a capture")
    .option(
      "--format <name>",
      "read files as this format only, such as zeek or nfdump (default: by content)",
    )
    .option(
      "--timezone <zone>",
      "the zone of times that name none, such as Europe/Prague (default: UTC)",
    )
    .addOption(
      new Option("--date-order <order>", "how to read a date such as 01/02/2024").choices([
        "dmy",
        "mdy",
      ]),
    )
    .option("--one-capture", "read all folders as one network, such as Zeek's daily folders")
    .option(
      "--one-way",
      "keep a flow for each row of a one-way format, such as NetFlow, and pair none with its reply",
    )
    .option("--skip-bad-rows", "leave out rows that can't be read, and list them in rejects.jsonl")
    .option(
      "--row-order-time",
      "for files with no times: one flow a second, in the order of the rows",
    );
}
