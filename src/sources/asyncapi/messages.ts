import { childPointer, pointerKeys } from "../../../templates/runtime/pointer.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { pointerOf } from "../../base/json.js";
import { typeName, upperFirst } from "../../base/words.js";
import { type Api, type Derived, type Message, Part } from "../api/api.js";
import { type Navigator, Node, Opened } from "../api/node.js";
import { annotated, diagnosticOn, ifReadable, listedElsewhere, openAt } from "../api/reading.js";
import { mergePatches } from "./merge-patch.js";
import { isJsonSchemaFormat, looksLikeAvro, wrapperOf } from "./schema-formats.js";

/** A message as the main file lists it. */
interface Listing {
  readonly node: Node;
  readonly pointer: string;
  /** What it is called there, if anything. */
  readonly key: string | undefined;
  /** What tells it from other messages of that name, or stands in for a name. */
  readonly context: string;
}

export function readAsyncApi(root: Node, navigator: Navigator, isVersion2: boolean): Promise<Api> {
  return new MessageReader(root, navigator, isVersion2).read();
}

class MessageReader {
  private readonly diagnostics: Diagnostic[] = [];
  private readonly ids = new Set<string>();
  private readonly places = new Set<string | undefined>();
  private readonly root: Node;
  private readonly navigator: Navigator;
  private readonly isVersion2: boolean;

  constructor(root: Node, navigator: Navigator, isVersion2: boolean) {
    this.root = root;
    this.navigator = navigator;
    this.isVersion2 = isVersion2;
  }

  async read(): Promise<Api> {
    const { root, navigator, diagnostics } = this;
    const membersAt = async (...keys: string[]): Promise<[string, Node][]> => [
      ...((await ifReadable(diagnostics, () => openAt(navigator, root, ...keys))) ?? []),
    ];
    const listings: Listing[] = (await membersAt("components", "messages")).map(([key, node]) => ({
      node,
      pointer: childPointer("/components/messages", key),
      key,
      context: "component",
    }));
    for (const keys of [["channels"], ["components", "channels"]]) {
      for (const [name, channel] of await membersAt(...keys)) {
        const pointer = pointerOf([...keys, name]);
        const own = await ifReadable(diagnostics, () => this.inChannel(channel, name, pointer));
        listings.push(...(own ?? []));
      }
    }
    const messages: Message<Part>[] = [];
    for (const listing of listings) {
      const message = await ifReadable(diagnostics, () => this.message(listing));
      if (message) messages.push(message);
    }
    const named = await ifReadable(diagnostics, () => this.namedSchemas());
    return { parts: [], ...named, operations: [], messages, diagnostics };
  }

  /** The named schemas that are listed in another file, and those that are no JSON Schema. */
  private async namedSchemas(): Promise<Pick<Api, "parts" | "leftOut">> {
    const keys = ["components", "schemas"];
    const leftOut = new Set<string>();
    for (const [key, node] of await openAt(this.navigator, this.root, ...keys)) {
      const subject = `The schema ${JSON.stringify(key)}`;
      if (looksLikeAvro(node.value)) this.noteSkipped(node, subject, "Avro");
      else if (await this.unwrapped(node, subject)) continue;
      leftOut.add(childPointer("/components/schemas", key));
    }
    const elsewhere = await listedElsewhere(this.navigator, this.root, keys);
    return { parts: elsewhere.filter(({ pointer }) => !leftOut.has(pointer)), leftOut };
  }

  private async inChannel(node: Node, name: string, at: string): Promise<Listing[]> {
    const { navigator } = this;
    const channel = await navigator.open(node);
    const listings = [...(await navigator.open(channel.get("messages")))].map(
      ([key, each]): Listing => ({
        node: each,
        pointer: childPointer(`${at}/messages`, key),
        key,
        context: name,
      }),
    );
    for (const action of ["publish", "subscribe"]) {
      const operation = await navigator.open(channel.get(action));
      const message = operation.get("message");
      if (!message) continue;
      const context = operation.text("operationId") ?? `${name} ${action}`;
      const pointer = `${at}/${action}/message`;
      const several = await navigator.open((await navigator.open(message)).get("oneOf"));
      if (several.size === 0) listings.push({ node: message, pointer, key: undefined, context });
      for (const [index, each] of several)
        listings.push({
          node: each,
          pointer: `${pointer}/oneOf/${index}`,
          key: undefined,
          context: `${context} ${Number(index) + 1}`,
        });
    }
    return listings;
  }

  /** Undefined for a message that was read under an earlier listing. */
  private async message(listing: Listing): Promise<Message<Part> | undefined> {
    const { navigator } = this;
    const own = await navigator.open(listing.node);
    if (this.places.has(own.target?.place)) return undefined;
    this.places.add(own.target?.place);
    const traits = [...(await navigator.open(own.get("traits"))).values()];
    const opened = await Promise.all(traits.map(navigator.open));
    // In version 2 a trait overrides the message, and in version 3 the message overrides it.
    const layers = this.isVersion2 ? [own, ...opened] : [...opened, own];
    const message = new Opened(layers.flatMap((layer) => [...layer]));
    const id = this.claimId(message, listing);

    const parts = new Map<"payload" | "headers", Part>();
    const add = (role: "payload" | "headers", schema: Derived | undefined): void => {
      if (schema === undefined) return;
      const isDescribed =
        role === "headers" ||
        (schema instanceof Node && (schema.reference ?? schema.member("description")));
      const derived = isDescribed ? { allOf: [schema] } : annotated(schema, message);
      const name = typeName(id) + upperFirst(role);
      parts.set(role, new Part(name, `${listing.pointer}/${role}`, derived));
    };
    const [payload, format] = [message.get("payload"), message.get("schemaFormat")];
    const subject = `The payload of ${JSON.stringify(id)}`;
    if (payload && (!format || this.isJsonSchema(format, subject)))
      add("payload", await this.schemaOf(payload, subject));
    const headers: Node[] = [];
    const written = layers.flatMap((each) => each.get("headers") ?? []);
    for (const layer of written) {
      const subject = `The headers schema of ${JSON.stringify(id)}`;
      const schema = await (written.length > 1
        ? this.unwrapped(layer, subject)
        : this.schemaOf(layer, subject));
      if (schema) headers.push(schema);
    }
    add("headers", await mergePatches(headers, navigator));
    return { id, summary: message.text("summary") ?? message.text("title"), parts };
  }

  /** As `unwrapped`, but a reference to a wrapper in this document stays, so that it is an alias. */
  private async schemaOf(node: Node, subject: string): Promise<Node | undefined> {
    const schema = await this.unwrapped(node, subject);
    return node.reference !== undefined && schema?.document === this.root.document ? node : schema;
  }

  /** The schema itself, out of any wrapper. Undefined if it is no JSON Schema. */
  private async unwrapped(node: Node, subject: string): Promise<Node | undefined> {
    // A reference that leads nowhere may still name a schema by its `$id`.
    const opened = await ifReadable([], () => this.navigator.open(node));
    const wrapper = wrapperOf(opened?.target?.value ?? null);
    if (!opened || !wrapper) return node;
    if (wrapper.otherFormat === undefined) return opened.get(wrapper.key);
    this.noteSkipped(opened.get("schemaFormat") ?? node, subject, wrapper.otherFormat);
    return undefined;
  }

  /** If it is not, a note says that the subject is skipped. */
  private isJsonSchema(format: Node, subject: string): boolean {
    if (isJsonSchemaFormat(format.value)) return true;
    this.noteSkipped(format, subject, JSON.stringify(format.value));
    return false;
  }

  private noteSkipped(at: Node, subject: string, format: string): void {
    this.diagnostics.push(
      diagnosticOn(at, {
        severity: "note",
        code: "part-left-out",
        message: `${subject} is written as ${format}, so it gets no type.`,
        help: "Only JSON Schema is read. Use a generator for that format, or replace the schema with an overlay.",
      }),
    );
  }

  private claimId(message: Opened, { node, key, context }: Listing): string {
    const [file = "", fragment = ""] = node.reference?.split("#") ?? [];
    const referred = pointerKeys(fragment).at(-1) ?? /([^/]+)\.\w+$/.exec(file)?.[1];
    const wanted = message.text("messageId") ?? key ?? referred ?? message.text("name") ?? context;
    let id = this.ids.has(wanted) ? `${context} ${wanted}` : wanted;
    for (let count = 2; this.ids.has(id); count++) id = `${context} ${wanted} ${count}`;
    this.ids.add(id);
    return id;
  }
}
