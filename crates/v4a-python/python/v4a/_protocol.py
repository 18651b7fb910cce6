"""Generated from session.schema.json by generate-types.sh."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

if TYPE_CHECKING:
    from typing_extensions import Required


class Settings(TypedDict, total=False):
    profile: str | None
    overwrite: bool
    encodings: list[tuple[str, str]]
    sync: bool
    no_sync: bool
    deny: list[str]
    guard_reads: bool
    show_lines: bool
    concurrency: int | None
    history_bytes: int | None


class ArgvTask(TypedDict, total=False):
    argv: Required[list[str]]


class FileChangesSessionRequest(TypedDict, total=False):
    type: Required[Literal["v4a.file_changes"]]


class UndoSessionRequest(TypedDict, total=False):
    type: Required[Literal["v4a.undo"]]
    to: int | None
    merge: bool


class DiffSessionRequest(TypedDict, total=False):
    type: Required[Literal["v4a.diff"]]
    since: int | None
    environment_id: str | None


class CheckpointSessionRequest(TypedDict, total=False):
    type: Required[Literal["v4a.checkpoint"]]


class PatchEditInput(TypedDict, total=False):
    patch: Required[str]


class UnfinishedEditInput(TypedDict, total=False):
    unfinished: Required[str]


class AddOperation(TypedDict, total=False):
    op: Required[Literal["add"]]
    path: Required[str]
    content: Required[str]
    executable: bool
    literal: bool


class DeleteOperation(TypedDict, total=False):
    op: Required[Literal["delete"]]
    path: Required[str]
    quoted: list[str] | None
    literal: bool


LineKind: TypeAlias = Literal["context", "removed", "added"]


class ReplaceEdit(TypedDict, total=False):
    op: Required[Literal["replace"]]
    path: Required[str]
    old: Required[str]
    new: Required[str]
    all: bool
    count: int | None


class WriteEdit(TypedDict, total=False):
    op: Required[Literal["write"]]
    path: Required[str]
    content: Required[str]


class CreateEdit(TypedDict, total=False):
    op: Required[Literal["create"]]
    path: Required[str]
    content: Required[str]


class InsertEdit(TypedDict, total=False):
    op: Required[Literal["insert"]]
    path: Required[str]
    after: Required[int]
    text: Required[str]


Edit: TypeAlias = ReplaceEdit | WriteEdit | CreateEdit | InsertEdit


ChoiceItem: TypeAlias = int


Choice: TypeAlias = str | tuple[str, ChoiceItem]


LineRange: TypeAlias = tuple[int, int]


class OnlyPlanRequest(TypedDict, total=False):
    only: Required[Any]


class AmendBytesPlanRequest(TypedDict, total=False):
    amend_bytes: Required[str]


class AmendText(TypedDict, total=False):
    path: Required[str]
    text: Required[str]


class AmendTextPlanRequest(TypedDict, total=False):
    amend_text: Required[AmendText]


class WithNotePlanRequest(TypedDict, total=False):
    with_note: Required[str]


class ContentPlanRequest(TypedDict, total=False):
    content: Required[str]


PlanRequest: TypeAlias = (
    Literal["summary", "text_edits", "file_changes"]
    | OnlyPlanRequest
    | AmendBytesPlanRequest
    | AmendTextPlanRequest
    | WithNotePlanRequest
    | ContentPlanRequest
)


Api: TypeAlias = Literal["responses", "chat", "anthropic", "gemini", "bedrock"]


class PlannedResponse(TypedDict, total=False):
    type: Required[Literal["planned"]]


class BytesResponse(TypedDict, total=False):
    type: Required[Literal["bytes"]]
    exists: Required[bool]


class CheckpointResponse(TypedDict, total=False):
    type: Required[Literal["checkpoint"]]
    checkpoint: Required[int]


class TextResponse(TypedDict, total=False):
    type: Required[Literal["text"]]
    text: Required[str]


class ReplyResponse(TypedDict, total=False):
    type: Required[Literal["reply"]]
    message: Required[Any]


class Hunk(TypedDict, total=False):
    line: Required[int]
    tier: Required[str]
    choice: Required[tuple[str, ChoiceItem]]


NoteCode: TypeAlias = Literal[
    "surrounding_text",
    "starred_marker",
    "several_envelopes",
    "missing_plus",
    "idle_line",
    "header_without_space",
    "closed_header",
    "unified_diff",
    "git_lines",
    "wrapper_dropped",
    "unread_line",
    "loose_match",
    "header_prefix",
    "out_of_order",
    "shared_context",
    "reindented",
    "indentation_kept",
    "blank_lines",
    "misquoted_context",
    "skipped_context",
    "missing_comment",
    "inner_spacing",
    "below_block",
    "tie_broken",
    "end_of_block",
    "garbling_undone",
    "unchanged",
    "path_read_as",
    "filled_empty",
    "format_kept",
    "left_out",
    "amended",
    "review_note",
    "recovered",
    "left_alone",
    "unrestored",
]


ErrorCode: TypeAlias = Literal[
    "bad_input",
    "syntax",
    "cut_off",
    "empty_patch",
    "unsupported_diff",
    "not_found",
    "header_not_found",
    "above_anchor",
    "not_at_end",
    "ambiguous",
    "wrong_count",
    "rival_place",
    "already_applied",
    "overlap",
    "unclear_blank_lines",
    "unclear_indentation",
    "unclear_gap",
    "no_context",
    "splits_block",
    "garbled_text",
    "placeholder",
    "binary_file",
    "missing_file",
    "not_a_file",
    "file_exists",
    "not_as_quoted",
    "read_only",
    "encoding",
    "io",
    "bad_path",
    "bad_directory",
    "outside_root",
    "protected_path",
    "denied",
    "too_large",
    "file_changed",
    "locked",
    "cancelled",
    "undo_failed",
    "bad_journal",
    "inexact",
    "bad_call",
    "bare_patch",
    "unknown_environment",
    "not_approved",
    "unfinished_call",
    "bad_pattern",
    "bad_choice",
    "unknown_plan",
    "nothing_to_undo",
    "bad_checkpoint",
    "not_read",
]


class Line(TypedDict, total=False):
    number: Required[int]
    text: Required[str]


class Position(TypedDict, total=False):
    line: Required[int]
    character: Required[int]


class LineChange(TypedDict, total=False):
    old_start: Required[int]
    removed: Required[list[str]]
    new_start: Required[int]
    added: Required[list[str]]


class CommitSessionRequest(TypedDict, total=False):
    type: Required[Literal["v4a.commit"]]
    only: list[Choice] | None
    amend: dict[str, str]
    note: str | None
    reject: str | None


class MarkReadSessionRequest(TypedDict, total=False):
    type: Required[Literal["v4a.mark_read"]]
    path: Required[str]
    lines: LineRange | None
    workdir: str


class ViewSessionRequest(TypedDict, total=False):
    type: Required[Literal["v4a.view"]]
    path: Required[str]
    lines: LineRange | None
    max_characters: int | None
    workdir: str


class EditsEditInput(TypedDict, total=False):
    edits: Required[list[Edit]]


class ParsedHunk(TypedDict, total=False):
    headers: Required[list[str]]
    lines: Required[list[tuple[LineKind, str]]]
    end_of_file: Required[bool]
    old_lacks_newline: bool
    new_lacks_newline: bool
    ends_in_cr: list[bool] | None


class PatchToolRequest(TypedDict, total=False):
    patch: Required[Api]


class ReplaceToolRequest(TypedDict, total=False):
    replace: Required[Api]


class WriteToolRequest(TypedDict, total=False):
    write: Required[Api]


ToolRequest: TypeAlias = (
    Literal["freeform", "instructions"] | PatchToolRequest | ReplaceToolRequest | WriteToolRequest
)


class File(TypedDict, total=False):
    op: Required[str]
    path: Required[str]
    move_to: Required[str | None]
    unchanged: Required[bool]
    hunks: Required[list[Hunk]]


class Note(TypedDict, total=False):
    code: Required[NoteCode]
    message: Required[str]
    path: Required[str | None]
    hunk: Required[int | None]


class Problem(TypedDict, total=False):
    code: Required[ErrorCode]
    message: Required[str]
    path: Required[str | None]
    hunk: Required[int | None]
    line: Required[int | None]
    candidates: Required[list[int]]
    expected: Required[str | None]
    found: Required[Line | None]
    nearest: Required[list[Line]]


class TextRange(TypedDict, total=False):
    start: Required[Position]
    end: Required[Position]


class FileChange(TypedDict, total=False):
    old_path: Required[str | None]
    new_path: Required[str | None]
    before: Required[str | None]
    after: Required[str | None]
    lines: Required[list[LineChange]]


class UpdateOperation(TypedDict, total=False):
    op: Required[Literal["update"]]
    path: Required[str]
    move_to: str | None
    hunks: Required[list[ParsedHunk]]
    literal: bool


Operation: TypeAlias = AddOperation | DeleteOperation | UpdateOperation


class FileChangesResponse(TypedDict, total=False):
    type: Required[Literal["file_changes"]]
    files: Required[list[FileChange]]


class Outcome(TypedDict, total=False):
    version: Required[int]
    ok: Required[bool]
    message: Required[str]
    files: Required[list[File]]
    notes: Required[list[Note]]
    errors: Required[list[Problem]]
    committed: Required[list[File]]
    exact: Required[bool]
    diff: str | None
    diff_base64: str | None


class TextEdit(TypedDict, total=False):
    range: Required[TextRange]
    newText: Required[str]


class Patch(TypedDict, total=False):
    environment_id: str | None
    operations: Required[list[Operation]]


class CommittedResponse(TypedDict, total=False):
    type: Required[Literal["committed"]]
    outcome: Required[Outcome]


class SummaryResponse(TypedDict, total=False):
    type: Required[Literal["summary"]]
    paths: Required[list[str]]
    outcome: Required[Outcome]
    call_id: Required[str | None]
    content_bytes: Required[int]


class FileEdits(TypedDict, total=False):
    old_path: Required[str | None]
    new_path: Required[str | None]
    edits: Required[list[TextEdit]]


class ParsedEditInput(TypedDict, total=False):
    parsed: Required[Patch]


EditInput: TypeAlias = PatchEditInput | UnfinishedEditInput | ParsedEditInput | EditsEditInput


class TextEditsResponse(TypedDict, total=False):
    type: Required[Literal["text_edits"]]
    files: Required[list[FileEdits]]


Response: TypeAlias = (
    CommittedResponse
    | PlannedResponse
    | SummaryResponse
    | BytesResponse
    | CheckpointResponse
    | TextResponse
    | TextEditsResponse
    | FileChangesResponse
    | ReplyResponse
)


class PlanSessionRequest(TypedDict, total=False):
    type: Required[Literal["v4a.plan"]]
    edit: Required[EditInput]
    workdir: str


class ApplySessionRequest(TypedDict, total=False):
    type: Required[Literal["v4a.apply"]]
    edit: Required[EditInput]
    workdir: str


SessionRequest: TypeAlias = (
    PlanSessionRequest
    | ApplySessionRequest
    | CommitSessionRequest
    | FileChangesSessionRequest
    | UndoSessionRequest
    | DiffSessionRequest
    | CheckpointSessionRequest
    | MarkReadSessionRequest
    | ViewSessionRequest
)


class RequestTask(TypedDict, total=False):
    request: Required[SessionRequest]


Task: TypeAlias = RequestTask | Literal["call"] | ArgvTask


class JobRequest(TypedDict, total=False):
    task: Required[Task]
    call_id: str | None
    review: Required[bool]


Message: TypeAlias = Settings | JobRequest | PlanRequest | ToolRequest | Response
