description: Blank lines before the envelope are not counted.
rules: [output.errors]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 2: 'oops' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
