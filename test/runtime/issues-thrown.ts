import { SchemaError } from "../../templates/runtime/schema-error.js";

/** The issues of the `SchemaError` that an action throws, or none if it returns. */
export function issuesThrown(action: () => unknown) {
  try {
    action();
    return [];
  } catch (error) {
    if (error instanceof SchemaError) return error.issues;
    throw error;
  }
}
