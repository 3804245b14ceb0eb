// The content test that decides whether the VS Code extension starts the server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isNativeFile } from "../../editors/vscode/src/formats.ts";
import { NATIVE_SAMPLES } from "./support.js";

test("every native format is recognised, whatever the case of its extension", () => {
  for (const path of NATIVE_SAMPLES) {
    const getText = () => readFileSync(path, "utf8");
    assert.ok(isNativeFile(path, getText), path);
    assert.ok(isNativeFile(path.toUpperCase(), getText), path);
  }
});

test("other programs' files are not", () => {
  const files = {
    "package.json": '{ "description": "Solar panels", "keywords": ["panels"] }',
    "compose.yaml": "services:\n  grafana:\n    image: grafana/grafana",
    "version.rc": "1 VERSIONINFO\nBEGIN\nEND",
    "Form1.cs": "using System.Windows.Forms;\nclass Form1 { Form1() { InitializeComponent(); } }",
    "gtk.ui": '<interface><object class="GtkWindow"/></interface>',
    "notes.txt": '"panels": []',
  };
  for (const [path, text] of Object.entries(files)) {
    assert.ok(!isNativeFile(path, () => text), path);
  }
});
