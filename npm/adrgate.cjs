#!/usr/bin/env node
// Runs the binary from this platform's package, which npm installs as an optional dependency.
"use strict";
const { spawn } = require("node:child_process");
const { constants } = require("node:os");

/** @type {string[]} */
const words = process.argv.slice(2);
const isWindows = process.platform === "win32";
/** @type {NodeJS.Signals[]} */
const signals = isWindows
  ? ["SIGINT", "SIGBREAK"]
  : ["SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGALRM", "SIGUSR1", "SIGUSR2"];

/**
 * @param {string} problem
 * @returns {never}
 */
function fail(problem) {
  console.error(`error: ${problem}`);
  // To a coding agent, exit code 2 would block its work.
  process.exit(words[0] === "hook" && words[1] === "agent" ? 0 : 2);
}

/** @returns {string} */
function binary() {
  const name = `@adrgate/${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/adrgate${isWindows ? ".exe" : ""}`);
  } catch {
    const isBuilt = name in require("./package.json").optionalDependencies;
    return fail(
      isBuilt
        ? `the package ${name} is missing; install adrgate again on this system, with its optional dependencies`
        : `there is no ${name} package; run \`cargo install --locked --git https://github.com/OWNER/adrgate\``,
    );
  }
}

/**
 * @param {Error} error
 * @returns {never}
 */
function failToStart(error) {
  return fail(`adrgate could not be started: ${error.message}`);
}

/**
 * @param {NodeJS.Signals} signal
 * @returns {void}
 */
function dieOf(signal) {
  // The first process of a container survives its own signal, and exits with the code that a shell would report.
  process.exitCode = 128 + constants.signals[signal];
  // Node ignores SIGPIPE and debugs on SIGUSR1. Removing a signal's last listener restores the system's default.
  if (signal !== "SIGKILL") process.on(signal, () => {}).removeAllListeners(signal);
  process.kill(process.pid, signal);
}

/** @type {import("node:child_process").ChildProcess} */
let child;
// These come first, so that no signal can end the launcher and leave the binary running.
// On Windows the console signals the binary itself, and the launcher only has to wait.
for (const signal of signals) process.on(signal, () => isWindows || child.kill(signal));
try {
  child = spawn(binary(), words, { stdio: "inherit" });
} catch (error) {
  failToStart(error);
}
child.on("error", failToStart);
child.on("exit", (code, signal) => (signal ? dieOf(signal) : process.exit(code)));
