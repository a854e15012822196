import { quietly, recall } from "./recall.js";

export default function precedent(pi) {
  const on = (name, handler) => pi.on(name, quietly(handler));
  const ask = (context, event, fields) =>
    recall({ session_id: context.sessionManager.getSessionId(), cwd: context.cwd, hook_event_name: event, ...fields });
  const message = (text) => ({ customType: "precedent", content: text, display: false });

  async function start(context, source, options) {
    const text = await ask(context, "SessionStart", { source });
    if (text) {
      pi.sendMessage(message(text), options);
    }
  }

  on("session_start", (event, context) => start(context, event.reason ?? "startup", { deliverAs: "nextTurn" }));
  on("session_compact", (_event, context) => start(context, "compact", { triggerTurn: false }));

  on("before_agent_start", async (event, context) => {
    const text = event.prompt && (await ask(context, "UserPromptSubmit", { prompt: event.prompt }));
    return text ? { message: message(text) } : undefined;
  });

  on("tool_result", async (event, context) => {
    if (event.toolName !== "bash" || !event.isError) {
      return undefined;
    }
    const error = event.content.map((part) => part.text ?? "").join("\n");
    const text = await ask(context, "PostToolUseFailure", { tool_name: "Bash", error });
    return text ? { content: [...event.content, { type: "text", text }] } : undefined;
  });
}
