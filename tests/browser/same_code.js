// Given pairs of files as JSON, prints the first of each pair whose code differs from the second's by more than comments.

import { readFileSync } from "node:fs";
import * as css from "css-tree";
import ts from "typescript";

const printer = ts.createPrinter({ removeComments: true });

function code(file) {
  const text = readFileSync(file, "utf8");
  if (file.endsWith(".css")) return css.generate(css.parse(text, { parseCustomProperty: true }));
  return printer.printFile(ts.createSourceFile("any.js", text, ts.ScriptTarget.Latest));
}

const pairs = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(pairs.filter(([one, other]) => code(one) !== code(other)).map(([one]) => one)));
