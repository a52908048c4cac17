import { readFileSync } from "node:fs";

export const readme = readFileSync("README.md", "utf8");

/** The first block of code in this language. */
export const block = (language) => readme.match(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``))[1];
