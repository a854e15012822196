#!/usr/bin/env node
// Runs the launcher of this package, or else that of the package for this system.
const { spawn } = require("node:child_process");
const { existsSync } = require("node:fs");
const { constants } = require("node:os");
const { dirname, join } = require("node:path");

function fail(message) {
  process.stderr.write(`precedent: ${message}\n`);
  process.exit(2);
}

function launcherFolder() {
  const name = `precedent-history-${process.platform}-${process.arch}`;
  try {
    return existsSync(join(__dirname, "precedent")) ? __dirname : dirname(require.resolve(`${name}/bin/precedent.js`));
  } catch {
    return fail(`the package ${name} is not installed. There is none for this system, or npm left out optional packages.`);
  }
}

/** Follows the rules of Microsoft's C runtime. */
function quoted(word) {
  return /^[^\s"]+$/.test(word) ? word : `"${word.replace(/(\\+)(?="|$)/g, "$1$1").replaceAll('"', '\\"')}"`;
}

function start(folder, words) {
  if (process.platform !== "win32") {
    return spawn(join(folder, "precedent"), words, { stdio: "inherit" });
  }
  // In a variable the arguments stay text, whatever cmd.exe would make of them.
  const work = ["hook", "mcp"].includes(words[0]) ? { PRECEDENT_WORK: "agent" } : {};
  const env = { ...process.env, ...work, PRECEDENT_ARGUMENTS: words.map(quoted).join(" ") };
  return spawn(`"${join(folder, "precedent.cmd")}"`, { stdio: "inherit", shell: true, env });
}

const child = start(launcherFolder(), process.argv.slice(2));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  // On Windows the console sends Ctrl-C to the child too, and kill would end only cmd.exe.
  process.on(signal, () => process.platform === "win32" || child.kill(signal));
}
child.on("error", (error) => fail(`cannot start the launcher: ${error.message}`));
child.on("exit", (status, signal) => process.exit(status ?? 128 + constants.signals[signal]));
