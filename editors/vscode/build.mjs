// Builds the .vsix, with the server inside.
//
//   npm run vsix [-- --server BINARY] [--target linux-x64] [--out FILE]
//
// Without --server, it first builds an optimised server for this machine.

import { execFileSync } from "node:child_process";
import { cp, mkdtempDisposable, readdir, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const repository = resolve(import.meta.dirname, "../..");

/** Files that are packaged unchanged, with their paths in the repository. */
const COPIED_FILES = {
  "package.json": "editors/vscode/package.json",
  "README.md": "editors/vscode/README.md",
  "language-configuration.json": "editors/vscode/language-configuration.json",
  "snippets.json": "editors/vscode/snippets.json",
  "reglet.schema.json": "editors/vscode/reglet.schema.json",
  "layout.tmLanguage.json": "grammar/textmate/layout.tmLanguage.json",
};

/** @returns {string} the binary's path */
function buildServer() {
  const command = ["build", "--release", "--locked", "--message-format=json-render-diagnostics"];
  const messages = execFileSync("cargo", command, {
    cwd: repository,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const artifacts = messages.trim().split("\n");
  return artifacts.map((line) => JSON.parse(line).executable).find(Boolean);
}

/**
 * Our licences, then those of the packages that went into the bundle.
 * @param {string[]} inputs the bundle's source files
 */
async function collectLicenses(inputs) {
  const packages = inputs.flatMap((file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const texts = [];
  for (const directory of [".", ...new Set(packages)]) {
    const owner = directory === "." ? "Reglet" : directory.replace(/.*node_modules\//, "");
    for (const name of await readdir(join(repository, directory))) {
      if (!/^licen[cs]e/i.test(name)) continue;
      texts.push(`${owner}\n\n${await readFile(join(repository, directory, name), "utf8")}`);
    }
  }
  return texts.join(`\n${"-".repeat(80)}\n`);
}

/** @param {string} directory */
async function bundleExtension(directory) {
  const { metafile } = await build({
    absWorkingDir: repository,
    entryPoints: [join(import.meta.dirname, "src/extension.ts")],
    outfile: join(directory, "extension.js"),
    external: ["vscode"],
    platform: "node",
    // The Node.js inside the oldest VS Code that package.json allows.
    target: "node20",
    bundle: true,
    minify: true,
    metafile: true,
  });
  await writeFile(
    join(directory, "LICENSE.txt"),
    await collectLicenses(Object.keys(metafile.inputs)),
  );
}

const { values } = parseArgs({
  options: { server: { type: "string" }, target: { type: "string" }, out: { type: "string" } },
});
const target = values.target ?? `${process.platform}-${process.arch}`;
const server = values.server ?? buildServer();
await using staging = await mkdtempDisposable(join(tmpdir(), "reglet-vsix-"));
const binary = target.startsWith("win32") ? "reglet.exe" : "reglet";
await cp(server, join(staging.path, "server", binary), { dereference: true });
for (const [name, source] of Object.entries(COPIED_FILES)) {
  await cp(join(repository, source), join(staging.path, name));
}
await bundleExtension(staging.path);
await writeFile(join(staging.path, ".vscodeignore"), "");
await createVSIX({
  cwd: staging.path,
  packagePath: resolve(values.out ?? `reglet-${target}.vsix`),
  target,
  dependencies: false,
  allowMissingRepository: true,
});
