import { expect, test } from "vitest";
import { asHtml, asLatex, asTabs } from "./tableText";

const CELLS = [
  ["Episode", "Kappa"],
  ["s01_e01 & 50%", "-0.250 [-0.400, 0.100]"],
  ["=1+1\t<b>\\", "–"],
];

test("a spreadsheet gets figures as they are, and no formula", () => {
  expect(asTabs(CELLS).split("\n")).toEqual([
    "Episode\tKappa",
    "s01_e01 & 50%\t-0.250 [-0.400, 0.100]",
    "'=1+1 <b>\\\t–",
  ]);
  expect(asHtml(CELLS)).toContain("<td>'=1+1 &#60;b&#62;\\</td>");
});

test("LaTeX gets its special characters escaped, and figures on the right", () => {
  const lines = asLatex(CELLS).split("\n");
  expect(lines[0]).toBe("\\begin{tabular}{lr}");
  expect(lines.slice(4, 6)).toEqual([
    "s01\\_e01 \\& 50\\% & -0.250 {[}-0.400, 0.100] \\\\",
    "=1+1 \\textless{}b\\textgreater{}\\textbackslash{} & -- \\\\",
  ]);
});
