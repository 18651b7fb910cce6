/** For the OpenAI Agents SDK: `applyPatchTool({ editor: new ApplyPatchEditor(".") })`. */

import { type FileOperation, type OperationResult, type Target, operator } from "./operations.js";

export { applyDiff } from "../index.js";

/** Applies the model's operations. A refusal goes back to the model. */
export class ApplyPatchEditor {
  /** Creates a file. */
  readonly createFile: (operation: FileOperation) => Promise<OperationResult>;
  /** Changes a file, moves it, or both. */
  readonly updateFile: (operation: FileOperation) => Promise<OperationResult>;
  /** Deletes a file. */
  readonly deleteFile: (operation: FileOperation) => Promise<OperationResult>;

  constructor(target: Target = ".") {
    // The SDK does not tell an editor the ID of the call.
    const run = operator(target);
    this.createFile = (operation): Promise<OperationResult> =>
      run({ ...operation, type: "create_file" }, {});
    this.updateFile = (operation): Promise<OperationResult> =>
      run({ ...operation, type: "update_file" }, {});
    this.deleteFile = (operation): Promise<OperationResult> =>
      run({ ...operation, type: "delete_file" }, {});
  }
}
