import { build } from "rolldown";
import config from "../rolldown.config.js";

/** Bundles the current code before the tests that run the bundle, and again before each rerun in watch mode. */
export default async function setup(project) {
  const bundle = async () => void (await build(config));
  await bundle();
  project.onTestsRerun(bundle);
}
