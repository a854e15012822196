import { quietly, recall } from "./recall.js";

const ID_SUFFIX = "precedent";

/** A part to follow a message's others, which are sorted by id. It is ignored, so that no title is made from it. */
function partAfter(parts, text) {
  const { id, sessionID, messageID } = parts.at(-1);
  return { id: id + ID_SUFFIX, sessionID, messageID, type: "text", text, synthetic: true, ignored: true };
}

export const Precedent = async ({ directory }) => {
  const ask = (session, event, fields) =>
    recall({ session_id: session, cwd: directory, hook_event_name: event, ...fields });

  // No event marks a resume, so a session starts with the first prompt that this process sees.
  const started = new Set();
  // Work goes on after a compaction without a prompt, so this text is added to each later request.
  const afterCompaction = new Map();

  return {
    event: quietly(({ event: { type, properties } }) => {
      if (type === "session.compacted") {
        afterCompaction.set(properties.sessionID, ask(properties.sessionID, "SessionStart", { source: "compact" }));
      } else if (type === "session.created" && properties.info.parentID) {
        // A subagent gets no start, as in other agents.
        started.add(properties.info.id);
      }
    }),

    "chat.message": quietly(async ({ sessionID }, { parts }) => {
      const start = started.has(sessionID) ? "" : await ask(sessionID, "SessionStart", { source: "startup" });
      started.add(sessionID);
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const prompt = typed.map((part) => part.text).join("\n");
      const text = [start, await ask(sessionID, "UserPromptSubmit", { prompt })].filter(Boolean).join("\n\n");
      if (text) {
        parts.push(partAfter(parts, text));
      }
    }),

    "experimental.chat.messages.transform": quietly(async (_input, { messages }) => {
      const text = await afterCompaction.get(messages[0].info.sessionID);
      const shown = (part) => (part.id?.endsWith(ID_SUFFIX) ? { ...part, ignored: false } : part);
      messages.forEach((message, index) => {
        const added = text && index === 0 ? [partAfter(message.parts, text)] : [];
        messages[index] = { ...message, parts: [...message.parts, ...added].map(shown) };
      });
    }),

    "tool.execute.after": quietly(async ({ tool, sessionID }, result) => {
      if (tool === "bash" && result.metadata.exit) {
        const text = await ask(sessionID, "PostToolUseFailure", { tool_name: "Bash", error: result.output });
        result.output += text && `\n\n${text}`;
      }
    }),
  };
};
