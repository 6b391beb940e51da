// Probes a chat template with every role in every layout, and records what came through.
import {
  buildChatTemplateProof,
  type ChatTemplateProof,
  type ChatTemplateProofInit,
  digestChatTemplateProof,
  hashOf,
  type Probe,
  type ProbeInit,
} from "../generated/index.js";

type Role = Probe["role"];
type Layout = Probe["layout"];

export interface Message {
  readonly role: Role;
  readonly content: string;
}

export interface ModelPackage {
  readonly manifest: object;
  readonly runtime: Uint8Array;
  readonly model: Uint8Array;
  readonly template: string;
  /** Throws if the template refuses the conversation. */
  render(messages: readonly Message[]): string;
  countTokens(prompt: string): number;
}

const roles: readonly Role[] = ["system", "developer", "user", "assistant"];
const question: Message = { role: "user", content: "What does it say?" };
const passage: Message = { role: "user", content: "Passage: the tide turns at noon." };

/** Each layout's conversation around a marked message, in the contract's order. */
const layouts: Record<Layout, (marked: (mark: string) => Message) => Message[]> = {
  first: (marked) => [marked("<1>"), question],
  "after-user": (marked) => [question, marked("<1>")],
  repeated: (marked) => [marked("<1>"), question, marked("<2>")],
  "passage-preamble": (marked) => [marked("<1>"), passage, question],
  "passage-postamble": (marked) => [passage, marked("<1>"), question],
};

function probe(model: ModelPackage, messages: readonly Message[]): Partial<ProbeInit> {
  let prompt: string;
  try {
    prompt = model.render(messages);
  } catch {
    return { status: "render-refused" };
  }
  return {
    status: messages.every(({ content }) => prompt.includes(content)) ? "preserved" : "omitted",
    "rendered/digest": hashOf.text(prompt),
    "tokens/count": model.countTokens(prompt),
  };
}

/** Throws `SchemaError` for a template that loses a user's message. */
export function proveTemplate(model: ModelPackage): ChatTemplateProof {
  const probes: readonly Partial<ProbeInit>[] = roles.flatMap((role) =>
    Object.values(layouts).map((layout) =>
      probe(
        model,
        layout((content) => ({ role, content })),
      ),
    ),
  );
  return buildChatTemplateProof({
    "manifest/digest": hashOf.json(model.manifest),
    "runtime/digest": hashOf.bytes(model.runtime),
    "model/digest": hashOf.bytes(model.model),
    "chat-template/digest": hashOf.text(model.template),
    // The builder fills in each position's role and layout, and checks that there are twenty.
    "roles/probes": probes as ChatTemplateProofInit["roles/probes"],
  });
}

/** The roles that are preserved in all five layouts. */
export function globalRoles(proof: ChatTemplateProof): Role[] {
  return roles.filter((role) =>
    proof["roles/probes"].every((each) => each.role !== role || each.status === "preserved"),
  );
}

const template = "<|{role}|>\n{content}\n";

/** Like many real templates, it knows no developer and keeps a system message only at the start. */
export const samplePackage: ModelPackage = {
  manifest: { name: "toy-chat", version: "1.0.0" },
  runtime: Uint8Array.of(1, 2, 3),
  model: Uint8Array.of(4, 5, 6),
  template,
  render: (messages) => {
    if (messages.some(({ role }) => role === "developer")) throw new Error("Unknown role");
    return messages
      .filter(({ role }, index) => role !== "system" || index === 0)
      .map(({ role, content }) =>
        template.replace("{role}", role).replace("{content}", () => content),
      )
      .join("");
  },
  countTokens: (prompt) => prompt.trim().split(/\s+/).length,
};

if (process.argv[1] === import.meta.filename) {
  const proof = proveTemplate(samplePackage);
  console.table(proof["roles/probes"], ["role", "layout", "status", "tokens/count"]);
  console.log("Global roles:", globalRoles(proof).join(", "));
  console.log("Proof:", digestChatTemplateProof(proof));
}
