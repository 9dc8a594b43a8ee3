// Runs the official WebAssembly build of Ruff, which Debian 13 lacks: node ruff.js [--format] FILE...
import { readFileSync, writeFileSync } from "node:fs";
import { Workspace } from "@astral-sh/ruff-wasm-nodejs";

const ruff = new Workspace({
  "line-length": 110,
  "target-version": "py311",
  lint: { select: ["E", "F", "W", "B", "UP", "SIM", "C4"] },
});
const shouldFormat = process.argv[2] === "--format";

for (const file of process.argv.slice(shouldFormat ? 3 : 2)) {
  const source = readFileSync(file, "utf8");
  const formatted = ruff.format(source);
  if (shouldFormat) {
    if (formatted !== source) writeFileSync(file, formatted);
    continue;
  }
  const diagnostics = ruff.check(source).map((f) => `${file}:${f.start_location.row}: ${f.code} ${f.message}`);
  if (formatted !== source) diagnostics.push(`${file}: not formatted; run build-aux/dev format`);
  for (const diagnostic of diagnostics) console.log(diagnostic);
  if (diagnostics.length > 0) process.exitCode = 1;
}
