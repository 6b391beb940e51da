// Builds a role binding from two message texts and a host's evidence, then checks it against them.
import {
  buildRoleTaskBindingInput,
  canonicalJson,
  canonicalSha256,
  hashOf,
  parseRoleTaskBindingInput,
  type RoleTaskBindingInput,
  sha256Hex,
} from "../generated/index.js";

interface Message {
  readonly id: string;
  readonly text: string;
}

/** What a binding vouches for. It holds only the hashes of these. */
export interface Handshake {
  readonly nonce: string;
  readonly kickoff: Message;
  readonly ready: Message;
  readonly evidence: {
    readonly task: { readonly id: string; readonly host: string; readonly title: string };
    readonly workspace: { readonly id: string; readonly path: string };
    readonly role: RoleTaskBindingInput["role"];
    readonly instructionsRevision: number;
    readonly observedAt: string;
  };
}

export function bindRole(handshake: Handshake, requestId: string, now: Date): RoleTaskBindingInput {
  const { nonce, kickoff, ready, evidence } = handshake;
  const { task, workspace, role } = evidence;
  // The builder adds the constants, and spells each hash as its field asks.
  return buildRoleTaskBindingInput({
    request_id: requestId,
    role,
    slot: "primary",
    task_id: task.id,
    host_id: task.host,
    task_title: task.title,
    binding_origin: "created",
    replaces_event_id: null,
    ready_receipt: {
      challenge_proof_sha256: hashOf.json(challengeProof(handshake)),
      host_evidence_sha256: hashOf.json(evidence),
      kickoff_message_id: kickoff.id,
      kickoff_message_sha256: hashOf.text(kickoff.text),
      ready_message_id: ready.id,
      ready_message_sha256: hashOf.text(ready.text),
      ready_nonce: nonce,
      observed_task_id: task.id,
      observed_host_id: task.host,
      observed_task_title: task.title,
      observed_workspace_id: workspace.id,
      observed_workspace_path: workspace.path,
      observed_role: role,
      standing_instructions_revision: evidence.instructionsRevision,
      observed_at: evidence.observedAt,
      verified_at: now.toISOString(),
    },
  });
}

/** The contract leaves the proof's form open. This one ties the nonce to both messages. */
function challengeProof({ nonce, kickoff, ready }: Handshake): object {
  return { nonce, kickoff: kickoff.id, ready: ready.id };
}

/** The parts of a binding that the handshake does not bear out. */
export function mismatches(binding: RoleTaskBindingInput, handshake: Handshake): string[] {
  const { kickoff, ready, evidence } = handshake;
  const receipt = binding.ready_receipt;
  const checks = {
    kickoff: receipt.kickoff_message_sha256 === sha256Hex(kickoff.text),
    ready: receipt.ready_message_sha256 === sha256Hex(ready.text),
    nonce: [kickoff, ready].every(({ text }) => text.includes(receipt.ready_nonce)),
    proof: receipt.challenge_proof_sha256 === canonicalSha256(challengeProof(handshake)),
    evidence: receipt.host_evidence_sha256 === canonicalSha256(evidence),
    task: binding.task_id === evidence.task.id && binding.host_id === evidence.task.host,
    role: binding.role === evidence.role,
  };
  return Object.entries(checks).flatMap(([part, holds]) => (holds ? [] : [part]));
}

export const sampleHandshake: Handshake = {
  nonce: "ready-7c1f09a2d4e6",
  kickoff: { id: "msg-1", text: "You are the writer.\nAnswer with ready-7c1f09a2d4e6." },
  ready: { id: "msg-2", text: "準備できました: ready-7c1f09a2d4e6" },
  evidence: {
    task: { id: "task-41", host: "host-a", title: "Weekly notes" },
    workspace: { id: "ws-3", path: "workspaces/notes" },
    role: "writer",
    instructionsRevision: 4,
    observedAt: "2025-03-01T09:30:00+09:00",
  },
};

if (process.argv[1] === import.meta.filename) {
  const sent = canonicalJson(bindRole(sampleHandshake, "req-00000001", new Date()));
  const received = parseRoleTaskBindingInput(sent);
  const edited = { ...sampleHandshake, ready: { id: "msg-2", text: "Ready." } };
  console.log(sent);
  console.log("Mismatches with the handshake:", mismatches(received, sampleHandshake));
  console.log("Mismatches with an edited reply:", mismatches(received, edited));
}
