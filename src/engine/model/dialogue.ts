import type { Message, Provider, Reply } from "../../providers/provider.js";
import type { JsonObject } from "../../support/json.js";
import type { Attempt } from "../attempt.js";
import type { AnsweredCall } from "../journal/events.js";
import { specOf } from "../tool.js";

/** Stands for a result of the least size: an error or a notice, with the counts of what is left. */
const smallestResult = "x".repeat(160);

export interface PreparedRequest {
  request: JsonObject;
  /** Its size with the provider's full output limit, which a lower limit never adds to. */
  bytes: number;
  reminder: string | null;
}

interface DialogueModel {
  readonly provider: Provider;
  readonly forcesAnswer: boolean;
}

/**
 * The messages of one attempt. They are only ever appended to, and the tool list never shrinks, because providers
 * bind their caches and their models' thinking to all that came before.
 */
export class Dialogue<View> {
  /** The bytes of the text that was sent, tools and the model's own turns included, without framing or signatures. */
  textBytes: number;
  private readonly attempt: Attempt<View>;
  private readonly model: DialogueModel;
  private readonly messages: Message[];
  private pendingReminder: string | null = null;

  constructor(attempt: Attempt<View>, model: DialogueModel) {
    this.attempt = attempt;
    this.model = model;
    const brief = JSON.stringify(attempt.brief);
    this.messages = [{ role: "user", text: brief }];
    const tools = JSON.stringify(attempt.tools.map(specOf));
    this.textBytes = Buffer.byteLength(attempt.role.system + tools + brief);
  }

  /** The next request, with whatever reminder is due. */
  prepare(): PreparedRequest {
    return this.build(this.messages, this.attempt.cap !== null, this.pendingReminder);
  }

  /** The same request, with a lower limit on its output. */
  withOutputLimit(prepared: PreparedRequest, tokens: number): PreparedRequest {
    const { request } = this.build(
      this.messages,
      this.attempt.cap !== null,
      this.pendingReminder,
      tokens,
    );
    return { ...prepared, request };
  }

  /** The size of a last request after this reply, before its calls have any results. */
  bytesAfter(sent: PreparedRequest, reply: Reply): number {
    const results = reply.calls.map(() => ({ text: smallestResult, isError: true }));
    return this.build([...this.messages, ...exchange(sent, reply, results)], true, null).bytes;
  }

  record(sent: PreparedRequest, reply: Reply, answered: readonly AnsweredCall[]): void {
    const results = answered.map(({ result, status }) => ({
      text: JSON.stringify(result),
      isError: status !== "ok",
    }));
    const ownTurn =
      reply.native === null ? [] : [reply.text, ...reply.calls.map((call) => call.arguments)];
    for (const text of [...ownTurn, ...results.map((result) => result.text)])
      this.textBytes += Buffer.byteLength(text);
    this.messages.push(...exchange(sent, reply, results));

    const { turns, calls } = this.attempt.left;
    const fault = {
      cut_off: "Your reply was cut off.",
      malformed: "Your tool call couldn't be parsed.",
    };
    const { stop } = reply;
    const lead =
      stop === "cut_off" || stop === "malformed" ? fault[stop] : "That was no tool call.";
    const next = `Call a tool, or answer with ${this.attempt.role.answer.name}. Turns left: ${turns}. Calls left: ${calls}.`;
    this.pendingReminder = answered.length > 0 || stop === "paused" ? null : `${lead} ${next}`;
  }

  private build(
    messages: readonly Message[],
    isLast: boolean,
    pendingReminder: string | null,
    maxOutputTokens?: number,
  ): PreparedRequest {
    const { system, answer } = this.attempt.role;
    const reminder = isLast
      ? `Your budget is spent and this is your last turn. Call ${answer.name} now; no other tool will run.`
      : pendingReminder;
    const request = this.model.provider.request({
      system,
      tools: this.attempt.tools.map(specOf),
      messages: reminder === null ? messages : [...messages, { role: "user", text: reminder }],
      ...(isLast && this.model.forcesAnswer && { forceTool: answer.name }),
      ...(maxOutputTokens !== undefined && { maxOutputTokens }),
    });
    return { request, bytes: Buffer.byteLength(JSON.stringify(request)), reminder };
  }
}

function exchange(
  sent: PreparedRequest,
  reply: Reply,
  results: { text: string; isError: boolean }[],
): Message[] {
  const messages: Message[] = sent.reminder === null ? [] : [{ role: "user", text: sent.reminder }];
  if (reply.native === null) return messages;
  messages.push({ role: "assistant", native: reply.native });
  const answers = reply.calls.flatMap((call, i) => (results[i] ? [{ call, ...results[i] }] : []));
  if (answers.length > 0) messages.push({ role: "tool", answers });
  return messages;
}
