import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { packageVersion } from "../../support/package-files.js";
import { shorten } from "../../support/text.js";
import { parseArguments } from "../run-tool.js";
import type { Toolbox, ToolReply } from "./toolbox.js";

export const largestRequestBytes = 1 << 20;
const longestToolName = 128;

// Over HTTP each request gets a server of its own, and each would otherwise build a validator.
const jsonSchemaValidator = new AjvJsonSchemaValidator();
const version = packageVersion();

/** A server with tools and nothing else: no resources, prompts or logs through which anything more could be read. */
export function mcpServer(toolbox: Toolbox): Server {
  const capabilities = { tools: { listChanged: toolbox.changesTools === true } };
  const server = new Server(
    { name: "socbench", version },
    { capabilities, instructions: toolbox.instructions, jsonSchemaValidator },
  );
  server.setRequestHandler(ListToolsRequestSchema, async () => ({
    tools: (await toolbox.list()).map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: "object" as const },
    })),
  }));
  // The SDK's own handler for tools/call would turn some bad arguments away for free, and off the record.
  server.fallbackRequestHandler = async ({ method, params }, { sendNotification }) => {
    if (method !== "tools/call")
      throw new McpError(ErrorCode.MethodNotFound, "This server has only tools.");
    if (typeof params?.name !== "string")
      throw new McpError(ErrorCode.InvalidParams, "Name the tool to call.");
    const args = parseArguments(JSON.stringify(params.arguments ?? {}));
    const reply = await toolbox.call({ name: shorten(params.name, longestToolName), args });
    if (reply.toolsChanged) await sendNotification({ method: "notifications/tools/list_changed" });
    return resultOf(reply);
  };
  return server;
}

/** The first text is, byte for byte, what the model loop would send. */
function resultOf({ result, isError, notice }: ToolReply): CallToolResult {
  const texts = [JSON.stringify(result), ...(notice === undefined ? [] : [notice])];
  // Some clients read only the structured content, so the notice is in both.
  const structuredContent = notice === undefined ? result : { ...result, notice };
  return { content: texts.map((text) => ({ type: "text", text })), structuredContent, isError };
}
