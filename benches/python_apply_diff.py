"""Times the Python package beside the OpenAI Agents SDK's `apply_diff`, on a 400-line file."""

import timeit
from collections.abc import Callable

from agents.apply_diff import apply_diff as sdk_apply_diff

import v4a


def microseconds(task: Callable[[], object]) -> float:
    return min(timeit.repeat(task, number=500, repeat=9)) / 500 * 1e6


def main() -> None:
    old = [f"    result_{n} = compute(value_{n % 17}, limit={n * 7})\n" for n in range(400)]
    new = [
        line.replace("compute", "solve") if n in (99, 299) else line for n, line in enumerate(old)
    ]
    before, after = "".join(old), "".join(new)
    patch = v4a.diff({"file": before}, {"file": after})
    hunks = patch[patch.index("@@") : patch.index("*** End Patch")]
    tasks: dict[str, Callable[[], str]] = {
        "agents.apply_diff": lambda: sdk_apply_diff(before, hunks),
        "v4a.apply_diff": lambda: v4a.apply_diff(before, hunks),
        "v4a.apply_in_memory": lambda: v4a.apply_in_memory(patch, {"file": before}).contents[
            "file"
        ],
    }
    if any(task() != after for task in tasks.values()):
        raise SystemExit("a result is wrong")
    times = {name: microseconds(task) for name, task in tasks.items()}
    for name, time in times.items():
        print(f"{name:20} {time:7.1f} µs {times['agents.apply_diff'] / time:5.1f}x")


if __name__ == "__main__":
    main()
