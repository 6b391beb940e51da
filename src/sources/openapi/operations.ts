import { childPointer } from "../../../templates/runtime/pointer.js";
import type { Diagnostic } from "../../base/diagnostics/diagnostic.js";
import { isList, memberOf, pointerOf } from "../../base/json.js";
import { typeName, upperFirst } from "../../base/words.js";
import {
  type Api,
  type DerivedRecord,
  type Direction,
  type Operation,
  Part,
  type RequestRole,
  type Response,
  requestRoles,
} from "../api/api.js";
import type { Navigator, Node, Opened } from "../api/node.js";
import { annotated, diagnosticOn, ifReadable, listedElsewhere, openAt } from "../api/reading.js";
import { type Content, contentOf, isDataType } from "./media.js";
import { parameterGroups } from "./parameters.js";

const methods = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];
/** Documents from before OpenAPI 3.1 keep their webhooks in an extension. */
const sections = ["paths", "webhooks", "x-webhooks"];

interface Address extends Pick<Operation<Part>, "method" | "route" | "pointer"> {
  readonly item: Opened;
}

/** Reads the operations and webhooks of an OpenAPI or Swagger document. */
export function readOpenApi(root: Node, navigator: Navigator, isSwagger: boolean): Promise<Api> {
  return new OperationReader(root, navigator, isSwagger).read();
}

class OperationReader {
  private readonly diagnostics: Diagnostic[] = [];
  private readonly ids = new Set<string>();
  /** The schemas of the reusable bodies and responses, by their places. */
  private readonly shared = { request: new Map<string, Part>(), response: new Map<string, Part>() };
  private readonly leftOut = new Map<string, Node>();
  private readonly root: Node;
  private readonly navigator: Navigator;
  private readonly isSwagger: boolean;

  constructor(root: Node, navigator: Navigator, isSwagger: boolean) {
    this.root = root;
    this.navigator = navigator;
    this.isSwagger = isSwagger;
  }

  async read(): Promise<Api> {
    const { root, navigator, diagnostics, isSwagger } = this;
    const named = isSwagger ? ["definitions"] : ["components", "schemas"];
    const parts = await ifReadable(diagnostics, () => listedElsewhere(navigator, root, named));
    await this.share(isSwagger ? ["responses"] : ["components", "responses"], "response");
    await this.share(["components", "requestBodies"], "request");

    const operations: Operation<Part>[] = [];
    for (const section of sections) {
      const items = await ifReadable(diagnostics, () => openAt(navigator, root, section));
      for (const [key, node] of (section === "paths" ? items?.named() : items) ?? []) {
        const route = section === "paths" ? { path: key } : { webhook: key };
        const read = () => this.ofPathItem(node, route, childPointer(`/${section}`, key));
        operations.push(...((await ifReadable(diagnostics, read)) ?? []));
      }
    }
    return {
      parts: parts ?? [],
      operations,
      messages: [],
      diagnostics: [...diagnostics, ...leftOutNote([...this.leftOut.values()])],
    };
  }

  /** A schema written in a reusable object becomes one type, which its operations' parts alias. */
  private async share(keys: readonly string[], direction: Direction): Promise<void> {
    const { root, navigator } = this;
    // A fault here is reported with the operations that it harms.
    const section = await ifReadable([], () => openAt(navigator, root, ...keys));
    const shared = this.shared[direction];
    for (const [key, node] of section ?? []) {
      const holder = await ifReadable([], () => navigator.open(node));
      const schema = holder && (await ifReadable([], () => this.contentOf(holder)))?.schema;
      if (!holder || !schema || schema.reference !== undefined) continue;
      // One that only refers to another does not name that one's type.
      if (shared.has(schema.place) && node.reference !== undefined) continue;
      const name = typeName(key).replace(/(?:Body|Response)?$/, suffixes[direction]);
      const pointer = pointerOf([...keys, key]);
      shared.set(schema.place, new Part(name, pointer, annotated(schema, holder), direction));
    }
  }

  private async ofPathItem(
    node: Node,
    route: Address["route"],
    at: string,
  ): Promise<Operation<Part>[]> {
    const item = await this.navigator.open(node);
    const further = await this.navigator.open(item.get("additionalOperations"));
    const written = [
      ...[...item].flatMap(([key, each]) => (methods.includes(key) ? [{ key, each, at }] : [])),
      ...[...further].map(([key, each]) => ({ key, each, at: `${at}/additionalOperations` })),
    ];
    const operations: Operation<Part>[] = [];
    for (const { key, each, at: holder } of written) {
      const address = {
        item,
        route,
        method: key.toLowerCase(),
        pointer: childPointer(holder, key),
      };
      const operation = await ifReadable(this.diagnostics, () => this.operation(each, address));
      if (operation) operations.push(operation);
    }
    return operations;
  }

  private async operation(node: Node, { item, ...address }: Address): Promise<Operation<Part>> {
    const { navigator } = this;
    const { method, route, pointer } = address;
    const operation = await navigator.open(node);
    const id = this.claimId(operation, `${method} ${"path" in route ? route.path : route.webhook}`);
    const name = typeName(id);

    const lists = [item.get("parameters"), operation.get("parameters")];
    const groups = await parameterGroups(lists, navigator, this.isSwagger);
    const body = await navigator.open(operation.get("requestBody"));
    const content = this.used(await contentOf(body, navigator));
    if (content.schema) {
      const schema = this.schemaIn(body, content.schema, "request");
      groups.set("body", { schema, isRequired: body.isTrue("required") });
    }
    const request = new Map<RequestRole, Part>();
    for (const role of requestRoles) {
      const { schema, parameters } = groups.get(role) ?? {};
      const at = role === "body" ? `${pointer}/requestBody` : `${pointer}/parameters/${role}`;
      if (schema)
        request.set(role, new Part(name + upperFirst(role), at, schema, "request", parameters));
    }
    const isRequired = (role: RequestRole): boolean =>
      groups.get(role)?.isRequired ?? (role === "body" && body.isTrue("required"));

    for (const callback of (await navigator.open(operation.get("callbacks"))).values())
      this.leftOut.set(callback.place, callback);
    const tags = [...(await navigator.open(operation.get("tags"))).values()];
    return {
      ...address,
      id,
      summary: operation.text("summary") ?? item.text("summary"),
      isDeprecated: operation.isTrue("deprecated"),
      tags: tags.map(({ value }) => value).filter((tag) => typeof tag === "string"),
      request,
      required: new Set(requestRoles.filter(isRequired)),
      hasOpaqueBody: !content.isEmpty && !content.schema,
      responses: await this.responses(operation, name, pointer),
    };
  }

  private async responses(
    operation: Opened,
    name: string,
    pointer: string,
  ): Promise<Map<string, Response<Part>>> {
    const produces = (operation.get("produces") ?? this.root.member("produces"))?.value;
    const givesData =
      !isList(produces) || produces.length === 0 || produces.map(String).some(isDataType);
    const responses = new Map<string, Response<Part>>();
    for (const [status, node] of (await this.navigator.open(operation.get("responses"))).named()) {
      const response = await this.navigator.open(node);
      const { schema, isEmpty } = this.used(await this.contentOf(response, givesData));
      const at = childPointer(`${pointer}/responses`, status);
      const part =
        schema &&
        new Part(
          typeName(`${name} Response ${status}`),
          at,
          this.schemaIn(response, schema, "response"),
          "response",
        );
      responses.set(status, part ?? (isEmpty ? "empty" : "opaque"));
    }
    return responses;
  }

  private async contentOf(holder: Opened, isData = true): Promise<Content> {
    if (!this.isSwagger) return contentOf(holder, this.navigator);
    const schema = holder.get("schema");
    return schema && (!isData || memberOf(schema.value, "type") === "file")
      ? { schema: undefined, isEmpty: false, others: [schema] }
      : { schema, isEmpty: !schema, others: [] };
  }

  private used(content: Content): Content {
    for (const other of content.others) this.leftOut.set(other.place, other);
    return content;
  }

  private schemaIn(holder: Opened, schema: Node, direction: Direction): DerivedRecord {
    const shared = this.shared[direction].get(schema.place);
    // The holder's description is used only if the schema has none, and refers to no other.
    const isDescribed = schema.reference ?? memberOf(schema.value, "description");
    return shared || isDescribed ? { allOf: [shared ?? schema] } : annotated(schema, holder);
  }

  /** An `operationId` that an earlier operation has taken counts as none. */
  private claimId(operation: Opened, fallback: string): string {
    const written = operation.text("operationId") || undefined;
    const node = operation.get("operationId");
    if (node && written !== undefined && this.ids.has(written)) {
      const message = `Another operation is called ${JSON.stringify(written)} too, so this one is named after ${JSON.stringify(fallback)}.`;
      const help = 'Give each operation its own "operationId".';
      this.diagnostics.push(
        diagnosticOn(node, { severity: "note", code: "duplicate-id", message, help }),
      );
    }
    let id = written === undefined || this.ids.has(written) ? fallback : written;
    for (let count = 2; this.ids.has(id); count++) id = `${fallback} ${count}`;
    this.ids.add(id);
    return id;
  }
}

const suffixes = { request: "Body", response: "Response" };

function leftOutNote(nodes: readonly Node[]): Diagnostic[] {
  const [first] = nodes;
  if (!first) return [];
  const others = nodes.length > 1 ? `, nor do ${nodes.length - 1} more` : "";
  const place = JSON.stringify(`${first.document.source}#${first.pointer}`);
  return [
    diagnosticOn(first, {
      severity: "note",
      code: "part-left-out",
      message: `This gets no type${others}: callbacks are not read, and of a body or a response only one JSON or form schema is.`,
      help: `To get a type for such a schema, list its place in "entries", as in ${place}.`,
    }),
  ];
}
