import { execFile } from "node:child_process";

// Setup fills in these two.
const command = [];
const environment = {};

// A second more than the hook allows itself.
const TIMEOUT_MS = 5000;

/** Sends a payload in Claude Code's shape to `precedent hook`. Resolves to its text, or to "" on any failure. */
export async function recall(payload) {
  try {
    const answer = await new Promise((resolve) => {
      const options = { env: { ...process.env, ...environment }, timeout: TIMEOUT_MS, killSignal: "SIGKILL" };
      const child = execFile(command[0], command.slice(1), options, (_error, stdout) => resolve(stdout));
      child.stdin.on("error", () => resolve(""));
      child.stdin.end(JSON.stringify(payload));
    });
    return JSON.parse(answer).hookSpecificOutput.additionalContext ?? "";
  } catch {
    return "";
  }
}

/** Wraps a handler so that no error in it reaches the agent. */
export function quietly(handler) {
  return async (...parameters) => {
    try {
      return await handler(...parameters);
    } catch {
      return undefined;
    }
  };
}
