// Checks that react-grid-layout displays each panel of the given files at its stated position.
// Usage: node grafana-load.mjs [--title TITLE_IN_EACH_DASHBOARD] FILE...

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { computeDisplayedBoxes } from "./grafana-grid.mjs";

/** @import { Box } from "./grafana-grid.mjs" */

/**
 * Every object in `value`, including those in strings that hold JSON.
 * @param {unknown} value
 * @returns {Generator<Record<string, any>>}
 */
function* walkObjects(value) {
  if (typeof value === "string" && value.startsWith("{")) {
    yield* walkObjects(JSON.parse(value));
  } else if (typeof value === "object" && value !== null) {
    yield value;
    for (const child of Object.values(value)) yield* walkObjects(child);
  }
}

/**
 * The boxes of a classic dashboard, a collapsed row or a v2 grid. Any other object has none.
 * @param {Record<string, any>} object
 * @returns {Box[]}
 */
function listBoxes(object) {
  if (object.kind === "GridLayout") {
    /** @type {{ spec: { x: number, y: number, width: number, height: number } }[]} */
    const items = object.spec.items;
    return items.map(({ spec }) => ({ x: spec.x, y: spec.y, w: spec.width, h: spec.height }));
  }
  /** @type {{ gridPos: Box }[]} */
  const panels = object.panels ?? [];
  const top = object.collapsed ? Math.min(...panels.map(({ gridPos }) => gridPos.y)) : 0;
  return panels.map(({ gridPos }) => ({ ...gridPos, y: gridPos.y - top }));
}

const { values, positionals } = parseArgs({
  options: { title: { type: "string" } },
  allowPositionals: true,
});
for (const path of positionals) {
  const dashboards = walkObjects(JSON.parse(readFileSync(path, "utf8")))
    .filter((object) => object.schemaVersion || object.elements)
    .toArray();
  assert.notEqual(dashboards.length, 0, `${path} has no dashboard`);
  for (const dashboard of dashboards) {
    const objects = walkObjects(dashboard).toArray();
    for (const boxes of objects.map(listBoxes)) {
      assert.deepEqual(computeDisplayedBoxes(boxes), boxes, `${path} is not compact`);
    }
    const ids = objects.flatMap(({ id }) => id ?? []);
    assert.equal(new Set(ids).size, ids.length, `${path} has a duplicate panel id`);
    for (const { name } of objects.filter(({ kind }) => kind === "ElementReference")) {
      assert.ok(dashboard.elements[name], `${path} has no element ${name}`);
    }
    if (values.title) {
      const hasTitle = objects.some(({ title }) => title === values.title);
      assert.ok(hasTitle, `${path} has no panel titled ${values.title}`);
    }
  }
}
console.log(`${positionals.length} files load with their stated positions`);
