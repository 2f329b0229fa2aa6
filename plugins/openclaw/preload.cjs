// @ts-check
// Node loads this before OpenClaw, which imports thousands of modules in each of a dozen threads and processes.
// In the warm-up, this folder can be written: each thread leaves its compiled code here, and where its imports led.
// In an episode, it is read-only, and they are used. The environment, which the agent's commands inherit, stays as it is.
const childProcess = require("node:child_process");
const fs = require("node:fs");
const nodeModule = require("node:module");
const threads = require("node:worker_threads");

const installed = "/opt/agent/node_modules/";
const importsFile = `${__dirname}/imports.jsonl`;
const warmingUp = isWritable(__dirname);

/** @param {string} path */
function isWritable(path) {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function useCompiledCode() {
  // The variable keeps OpenClaw, and any Node that the agent starts, from making a cache among the case's files.
  const disabled = process.env.NODE_DISABLE_COMPILE_CACHE;
  delete process.env.NODE_DISABLE_COMPILE_CACHE;
  nodeModule.enableCompileCache(`${__dirname}/code`);
  if (disabled !== undefined) {
    process.env.NODE_DISABLE_COMPILE_CACHE = disabled;
  }
}

function useResolvedImports() {
  const lines = fs.existsSync(importsFile) ? fs.readFileSync(importsFile, "utf8") : "";
  // A line may be half written while the warm-up lasts.
  const whole = lines.slice(0, lines.lastIndexOf("\n") + 1).trimEnd();
  /** @type {Map<string, {url: string, format?: string}>} */
  const known = new Map(JSON.parse(`[${whole.replaceAll("\n", ",")}]`));
  nodeModule.registerHooks({
    resolve(specifier, context, resolveAnew) {
      const parent = context.parentURL;
      if (!parent?.startsWith(`file://${installed}`)) {
        return resolveAnew(specifier, context);
      }
      const folder = parent.slice(`file://${installed}`.length, parent.lastIndexOf("/"));
      const key = `${folder} ${context.conditions.includes("import") ? "import" : "require"} ${specifier}`;
      const found = known.get(key);
      if (found) {
        return { url: found.url, format: found.format, shortCircuit: true };
      }
      const resolved = resolveAnew(specifier, context);
      // Only what is installed is sure to be the same in every episode.
      if (warmingUp && (resolved.url.startsWith(`file://${installed}`) || resolved.url.startsWith("node:"))) {
        const entry = { url: resolved.url, format: resolved.format };
        known.set(key, entry);
        fs.appendFileSync(importsFile, `${JSON.stringify([key, entry])}\n`);
      }
      return resolved;
    },
  });
}

// Where no time zone is set, Node tries each of the system's 1,800 before it settles on UTC.
function settleTimeZone() {
  if (!threads.isMainThread || "TZ" in process.env || fs.existsSync("/etc/localtime")) {
    return;
  }
  process.env.TZ = "UTC";
  // Under its plain name, removing the variable would start the search.
  delete process.env["TZ\0"];
}

// OpenClaw starts its threads and its helper processes without this file.
function passOnToHelpers() {
  const Worker = threads.Worker;
  threads.Worker = class extends Worker {
    /** @param {string | URL} script @param {import("node:worker_threads").WorkerOptions} options */
    constructor(script, options = {}) {
      const execArgv = [...(options.execArgv ?? []), "--require", __filename];
      super(script, options.eval ? options : { ...options, execArgv });
    }
  };

  // A helper is too brief to gain from V8's options, with which Node must compile its own modules again.
  /** @param {string} program @param {string[]} args */
  const withOptions = (program, args) =>
    program === process.execPath && String(args[0]).includes(installed) ? ["--require", __filename, ...args] : args;
  const { spawnSync, ChildProcess } = childProcess;
  childProcess.spawnSync = (program, args, options) =>
    spawnSync(program, Array.isArray(args) ? withOptions(program, args) : args, options);
  const spawn = ChildProcess.prototype.spawn;
  ChildProcess.prototype.spawn = function (options) {
    const [name, ...args] = options.args;
    return spawn.call(this, { ...options, args: [name, ...withOptions(options.file, args)] });
  };
  nodeModule.syncBuiltinESMExports();
}

// OpenClaw would start itself again to silence a warning, and set this. It has been given that option already.
if (process.execArgv.includes("--disable-warning=ExperimentalWarning")) {
  process.env.OPENCLAW_NODE_OPTIONS_READY ??= "1";
}
settleTimeZone();
useCompiledCode();
useResolvedImports();
passOnToHelpers();
