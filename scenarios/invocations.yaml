# Invocation detection: each argv with its verdict. docs/conformance.md describes the format.
cases:
  - name: direct
    rules: [invocation.direct]
    argv: ["apply_patch", "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: direct_other_name
    rules: [invocation.direct]
    argv: ["applypatch", "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: direct_with_environment_id
    rules: [invocation.direct]
    argv: ["apply_patch", "*** Begin Patch\n*** Environment ID: staging\n*** Delete File: a.txt\n*** End Patch\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Environment ID: staging\n*** Delete File: a.txt\n*** End Patch\n", environment_id: "staging" }
  - name: direct_without_patch
    rules: [invocation.direct]
    argv: ["apply_patch"]
    verdict: { kind: not_patch }
  - name: direct_with_extra_argument
    rules: [invocation.direct]
    argv: ["apply_patch", "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n", "--force"]
    verdict: { kind: not_patch }
  - name: other_program
    rules: [invocation.direct]
    argv: ["cat", "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n"]
    verdict: { kind: not_patch }
  - name: direct_malformed_patch
    rules: [invocation.malformed]
    argv: ["apply_patch", "*** Begin Patch\nnonsense\n*** End Patch\n"]
    verdict: { kind: error }
  - name: heredoc_malformed_patch
    rules: [invocation.malformed]
    argv: ["bash", "-lc", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\nEOF\n"]
    verdict: { kind: error }
  - name: bash_login
    rules: [invocation.shell]
    argv: ["bash", "-lc", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: sh_plain
    rules: [invocation.shell]
    argv: ["sh", "-c", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: zsh_by_path
    rules: [invocation.shell]
    argv: ["/usr/bin/zsh", "-lc", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: bash_by_windows_path
    rules: [invocation.shell]
    argv: ["C:\\Program Files\\Git\\bin\\bash.exe", "-c", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: pwsh
    rules: [invocation.shell]
    argv: ["pwsh", "-Command", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: powershell_without_profile
    rules: [invocation.shell]
    argv: ["powershell.exe", "-NoProfile", "-Command", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: shell_name_in_other_case
    rules: [invocation.shell]
    argv: ["PowerShell.EXE", "-Command", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: cmd
    rules: [invocation.shell]
    argv: ["cmd.exe", "/c", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: unknown_shell
    rules: [invocation.shell]
    argv: ["python3", "-c", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: shell_without_command_flag
    rules: [invocation.shell]
    argv: ["bash", "-x", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: shell_with_extra_argument
    rules: [invocation.shell]
    argv: ["bash", "-c", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n", "name"]
    verdict: { kind: not_patch }
  - name: unquoted_delimiter
    rules: [invocation.heredoc]
    argv: ["bash", "-lc", "apply_patch <<EOF\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: double_quoted_delimiter
    rules: [invocation.heredoc]
    argv: ["bash", "-lc", "apply_patch <<\"EOF\"\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: other_delimiter
    rules: [invocation.heredoc]
    argv: ["bash", "-lc", "apply_patch <<'PATCH_1'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nPATCH_1"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: space_before_delimiter
    rules: [invocation.heredoc]
    argv: ["bash", "-lc", "apply_patch << 'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: heredoc_other_name
    rules: [invocation.heredoc]
    argv: ["bash", "-lc", "applypatch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: missing_terminator
    rules: [invocation.heredoc]
    argv: ["bash", "-lc", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: heredoc_with_environment_id
    rules: [invocation.heredoc]
    argv: ["bash", "-lc", "apply_patch <<'EOF'\n*** Begin Patch\n*** Environment ID: staging\n*** Delete File: a.txt\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Environment ID: staging\n*** Delete File: a.txt\n*** End Patch\n", environment_id: "staging" }
  - name: dash_strips_tabs
    rules: [invocation.body]
    argv: ["bash", "-lc", "apply_patch <<-EOF\n\t*** Begin Patch\n\t*** Add File: a.txt\n\t+hi\n\t*** End Patch\n\tEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: context_line_like_terminator
    rules: [invocation.body]
    argv: ["bash", "-lc", "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: run.sh\n@@\n EOF\n+echo done\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Update File: run.sh\n@@\n EOF\n+echo done\n*** End Patch\n" }
  - name: quoted_body_is_literal
    rules: [invocation.body]
    argv: ["bash", "-lc", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+$HOME `id` \\n\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+$HOME `id` \\n\n*** End Patch\n" }
  - name: operators_in_body
    rules: [invocation.body]
    argv: ["bash", "-lc", "apply_patch <<EOF\n*** Begin Patch\n*** Add File: a.txt\n+a; b && c | d > e\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+a; b && c | d > e\n*** End Patch\n" }
  - name: cd_bare
    rules: [invocation.cd]
    argv: ["bash", "-lc", "cd src/app && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n", workdir: "src/app" }
  - name: cd_single_quoted
    rules: [invocation.cd]
    argv: ["bash", "-lc", "cd 'my dir' && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n", workdir: "my dir" }
  - name: cd_double_quoted
    rules: [invocation.cd]
    argv: ["bash", "-lc", "cd \"my dir\" && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n", workdir: "my dir" }
  - name: cd_quoted_dollar
    rules: [invocation.cd]
    argv: ["bash", "-lc", "cd '$x' && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n", workdir: "$x" }
  - name: cat_pipe
    rules: [invocation.pipe]
    argv: ["bash", "-lc", "cat <<'EOF' | apply_patch\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: powershell_here_string
    rules: [invocation.pipe]
    argv: ["pwsh", "-Command", "@'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n'@ | apply_patch"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n" }
  - name: powershell_cd_keeps_backslashes
    rules: [invocation.cd-powershell]
    argv: ["pwsh", "-Command", "cd \"C:\\My Work\\src\\\" && @'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n'@ | apply_patch"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n", workdir: "C:\\My Work\\src\\" }
  - name: powershell_cd_with_doubled_quote
    rules: [invocation.cd-powershell]
    argv: ["pwsh", "-Command", "cd 'it''s' && @'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n'@ | apply_patch"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n", workdir: "it's" }
  - name: powershell_cd_with_backtick
    rules: [invocation.cd-powershell]
    argv: ["pwsh", "-Command", "cd my` dir && @'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n'@ | apply_patch"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n", workdir: "my dir" }
  - name: powershell_cd_with_typographic_quotes
    rules: [invocation.cd-powershell]
    argv: ["pwsh", "-Command", "cd ‘my dir’ && @'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n'@ | apply_patch"]
    verdict: { kind: patch, patch: "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n", workdir: "my dir" }
  - name: powershell_cd_with_text_after_a_quote
    rules: [invocation.cd-powershell]
    argv: ["pwsh", "-Command", "cd 'a'b && @'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n'@ | apply_patch"]
    verdict: { kind: not_patch }
  - name: powershell_cd_with_a_list
    rules: [invocation.cd-powershell]
    argv: ["pwsh", "-Command", "cd a,b && @'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n'@ | apply_patch"]
    verdict: { kind: not_patch }
  - name: powershell_cd_with_quoted_wildcard
    rules: [invocation.cd-powershell]
    argv: ["pwsh", "-Command", "cd '[id]' && @'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n'@ | apply_patch"]
    verdict: { kind: not_patch }
  - name: cd_with_two_words
    rules: [invocation.cd]
    argv: ["bash", "-lc", "cd a b && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: two_cds
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "cd a && cd b && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: cd_with_semicolon
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "cd a; apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: cd_with_or
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "cd a || apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: command_before
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "echo hi && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: command_after_on_first_line
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "apply_patch <<'EOF' && echo ok\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: piped_onward
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "apply_patch <<'EOF' | tee log\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: output_redirected
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "apply_patch <<'EOF' > log\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: argument_to_apply_patch
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "apply_patch --check <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: longer_program_name
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "apply_patches <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: cat_pipe_through_filter
    rules: [invocation.pipe]
    argv: ["bash", "-lc", "cat <<'EOF' | sort | apply_patch\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: variable_in_cd
    rules: [invocation.expansion]
    argv: ["bash", "-lc", "cd \"$DIR\" && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: tilde_in_cd
    rules: [invocation.expansion]
    argv: ["bash", "-lc", "cd ~/src && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: glob_in_cd
    rules: [invocation.expansion]
    argv: ["bash", "-lc", "cd pkg-* && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: command_after_terminator
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\nEOF\necho done\n"]
    verdict: { kind: not_patch }
  - name: ordinary_script
    rules: [invocation.whole-script]
    argv: ["bash", "-lc", "ls -l"]
    verdict: { kind: not_patch }
  - name: dollar_in_unquoted_body
    rules: [invocation.expansion]
    argv: ["bash", "-lc", "apply_patch <<EOF\n*** Begin Patch\n*** Add File: a.txt\n+$HOME\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: backtick_in_unquoted_body
    rules: [invocation.expansion]
    argv: ["bash", "-lc", "apply_patch <<EOF\n*** Begin Patch\n*** Add File: a.txt\n+`id`\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: backslash_in_unquoted_body
    rules: [invocation.expansion]
    argv: ["bash", "-lc", "apply_patch <<EOF\n*** Begin Patch\n*** Add File: a.txt\n+a\\\\b\n*** End Patch\nEOF\n"]
    verdict: { kind: not_patch }
  - name: bare_patch_as_argv
    rules: [invocation.implicit]
    argv: ["*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n"]
    verdict: { kind: error, message: "patch detected without explicit call to apply_patch. Rerun as [\"apply_patch\", \"<patch>\"]" }
  - name: bare_patch_as_script
    rules: [invocation.implicit]
    argv: ["bash", "-lc", "*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n"]
    verdict: { kind: error, message: "patch detected without explicit call to apply_patch. Rerun as [\"apply_patch\", \"<patch>\"]" }
