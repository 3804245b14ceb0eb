// Checks that Reglet's model of seeded random dashboards equals react-grid-layout's compaction.
// Usage: node grafana-compaction.mjs WORK_DIRECTORY

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { COLUMN_COUNT, computeDisplayedBoxes } from "./grafana-grid.mjs";

/** @import { Box } from "./grafana-grid.mjs" */

const DASHBOARD_COUNT = 2000;

let randomState = 1;

/**
 * An integer from `min` to `max`, inclusive, from a Lehmer generator.
 * @param {number} min
 * @param {number} max
 */
function generateInteger(min, max) {
  randomState = (randomState * 48271) % 2147483647;
  return min + (randomState % (max - min + 1));
}

/**
 * A row header, or a panel that may be repeated or lie outside the columns.
 * @param {number} maxY
 * @returns {{ panel: object, box: Box }} `box` is what Grafana passes to react-grid-layout.
 */
function generatePanel(maxY) {
  const variant = generateInteger(0, 19);
  const w = variant === 0 ? generateInteger(20, 30) : generateInteger(1, 14);
  const x = variant <= 1 ? generateInteger(-2, 26) : generateInteger(0, COLUMN_COUNT - w);
  const gridPos = { x, y: generateInteger(0, maxY), w, h: generateInteger(1, 9) };
  if (variant === 2) {
    return { panel: { type: "row", gridPos }, box: { x: 0, y: gridPos.y, w: COLUMN_COUNT, h: 1 } };
  }
  if (variant === 3) {
    return {
      panel: { type: "stat", repeat: "host", gridPos },
      box: { ...gridPos, w: COLUMN_COUNT },
    };
  }
  return { panel: { type: "stat", gridPos }, box: gridPos };
}

const cases = Array.from({ length: DASHBOARD_COUNT }, () => {
  const maxY = generateInteger(0, 80);
  return Array.from({ length: generateInteger(1, 40) }, () => generatePanel(maxY));
});
const items = cases.map((panels) => ({
  title: "Random",
  panels: panels.map(({ panel }) => panel),
}));
const path = join(process.argv[2], "random.json");
writeFileSync(path, JSON.stringify({ items }));

const output = execFileSync("reglet", ["export", "--to", "json", path], { maxBuffer: 1 << 26 });
/** @type {{ screens: { children: Box[] }[] }} */
const { screens } = JSON.parse(output.toString());
assert.equal(screens.length, DASHBOARD_COUNT);
for (const [index, panels] of cases.entries()) {
  const actual = screens[index].children.map(({ x, y, w, h }) => ({ x, y, w, h }));
  const expected = computeDisplayedBoxes(panels.map(({ box }) => box));
  assert.deepEqual(actual, expected, `positions differ in ${JSON.stringify(items[index])}`);
}
console.log(`${DASHBOARD_COUNT} random dashboards match react-grid-layout`);
