#!/usr/bin/env node
// Runs the binary from this platform's package, which npm installs as an optional dependency.
"use strict";
const { spawnSync } = require("node:child_process");

/** @type {string[]} */
const words = process.argv.slice(2);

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
  const name = `adrgate-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/adrgate${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    const isBuilt = name in require("./package.json").optionalDependencies;
    return fail(
      isBuilt
        ? `the package ${name} is missing; install adrgate again on this system, with its optional dependencies`
        : `there is no ${name} package; run \`cargo install --locked --git https://github.com/OWNER/adrgate\``,
    );
  }
}

const ran = spawnSync(binary(), words, { stdio: "inherit" });
if (ran.error) fail(`adrgate could not be started: ${ran.error.message}`);
if (ran.signal) process.kill(process.pid, ran.signal);
process.exitCode = ran.status ?? 2;
