// What the suites share: the binary, temporary projects, Chromium and polling.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const repository = join(import.meta.dirname, "../..");
export const reglet = process.env.REGLET;

/** The timeout of every wait. Only a failing test reaches it, so it allows for a loaded machine. */
export const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 180_000);

const tempDirectory = realpathSync(mkdtempSync(join(tmpdir(), "reglet-")));
process.on("exit", () => rmSync(tempDirectory, { recursive: true, force: true, maxRetries: 5 }));

/** An empty directory, removed when the process ends. */
export function createTempDirectory() {
  return mkdtempSync(join(tempDirectory, "t"));
}

/** Copies `examples/NAME`, by default to a `directoryName` that URIs have to escape. */
export function copyExample(name, directoryName = `my ${name} é`) {
  const project = join(createTempDirectory(), directoryName);
  cpSync(join(repository, "examples", name), project, { recursive: true });
  return project;
}

/** The example dashboards and dialogs, and a JSON file with no screen, without a reglet.toml. */
export function createNativeProject() {
  const project = copyExample("dashboards");
  cpSync(join(repository, "examples/dialogs"), project, { recursive: true });
  rmSync(join(project, "reglet.toml"));
  writeFileSync(join(project, "package.json"), '{ "name": "shop" }\n');
  execFileSync("git", ["init", "--quiet", project]);
  return project;
}

/** Sample files of every native format. */
export const NATIVE_SAMPLES = [
  "grafana/v2.json",
  "grafana/configmap.yaml",
  "grafana/operator.yaml",
  "rc/macros/find.rc",
  "winforms/OrderForm.Designer.cs",
  "bob/pump.bob",
  "dfm/Settings.dfm",
  "dfm/search.lfm",
  "qt/connect.ui",
].map((path) => join(repository, "server/adapters/tests/samples", path));

/** Runs `assertion` until it stops throwing, and returns its result. */
export async function waitUntil(assertion) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(100);
  }
}

export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  const path = execFileSync("which", [process.env.CHROMIUM], { encoding: "utf8" });
  return chromium.launch({ executablePath: path.trim(), args: ["--disable-gpu"] });
}

/** The environment of an editor with no user settings, in which `reglet` is the binary under test. */
export function createCleanEnvironment() {
  const home = createTempDirectory();
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("XDG_"));
  const PATH = dirname(reglet) + delimiter + process.env.PATH;
  return { ...Object.fromEntries(inherited), HOME: home, PATH };
}

/** Arguments for a headless Neovim with this repository's plugin and no other. */
export const NEOVIM_ARGUMENTS = [
  ...["--clean", "--headless", "--cmd"],
  `lua vim.opt.runtimepath:prepend([[${join(repository, "editors/neovim")}]])`,
];

/** A page in a Chromium that closes when the test ends. */
export async function openPage(context, options = {}) {
  const browser = await launchChromium();
  context.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  page.setDefaultTimeout(TIMEOUT_MS);
  return page;
}
