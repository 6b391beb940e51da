import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The corpus's many short files go last, so that no long one leaves a core idle at the end. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ project }: TestSpecification): number => Number(project.name === "corpus");
    return (await super.sort(files)).sort((left, right) => rank(left) - rank(right));
  }
}

/** These match megabytes of text, which overflows once V8 has compiled too many patterns to optimise more. */
const needFreshProcess = [
  "test/node/cli/exit-codes.test.ts",
  "test/runtime/formats.test.ts",
  "test/schema/patterns/{backreferences,native-limit}.test.ts",
  "test/targets/typescript/{hostile-input,patterns}.test.ts",
];

function project(
  name: string,
  include: string[],
  { exclude = [] as string[], isolate = false } = {},
) {
  return {
    test: {
      name,
      include,
      exclude,
      testTimeout: 180_000,
      hookTimeout: 180_000,
      // Off by default: warming up the compiler afresh would take longer than most files' tests do.
      isolate,
      // The compiler makes much short-lived garbage, and a larger young generation collects it less often.
      execArgv: ["--max-semi-space-size=64"],
      setupFiles: ["test/support/clean-up.ts"],
      tags: [{ name: "long", description: "Left out of npm test, and run by npm run test:long." }],
    },
  };
}

export default defineConfig({
  test: {
    maxWorkers: "100%",
    sequence: { sequencer: LongestFirst },
    globalSetup: ["test/support/build-package.ts"],
    projects: [
      project("unit", ["test/**/*.test.ts"], {
        exclude: ["test/{corpus,integration,languages}/**", ...needFreshProcess],
      }),
      project("fresh", needFreshProcess, { isolate: true }),
      project("corpus", ["test/corpus/**/*.test.ts"]),
      project("languages", ["test/languages/**/*.test.ts"]),
      project("integration", ["test/integration/**/*.test.ts"]),
    ],
  },
});
