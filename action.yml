name: kbcheck
description: Lint a Markdown knowledge base, with annotations and a job summary.
branding:
  icon: book-open
  color: blue

inputs:
  paths:
    description: Report only on these files and folders, separated by spaces or one to a line.
    default: ""
  scope:
    description: "`changed` fails only on what the pull request or push brings in; `all` checks everything."
    default: changed
  fail-on:
    description: "`error`, `warning`, `notice` or `never`. By default the configuration's, or else `error`."
    default: ""
  args:
    description: More arguments for kbcheck, quoted as in a shell.
    default: ""
  working-directory:
    description: The folder to run in. `paths`, `args` and `sarif-file` are relative to it.
    default: .
  sarif-file:
    description: Also write every finding, old or new, to this file as SARIF.
    default: ""

outputs:
  errors:
    description: The number of errors reported.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of warnings reported.
    value: ${{ steps.check.outputs.warnings }}
  notices:
    description: The number of notices reported.
    value: ${{ steps.check.outputs.notices }}

runs:
  using: composite
  steps:
    - name: Install kbcheck
      id: install
      shell: bash
      run: |
        source=$(cd "$GITHUB_ACTION_PATH" && pwd)
        # Nothing of the checked repository or of the job's own Python settings may steer the installation.
        cd "$RUNNER_TEMP"
        unset PYTHONHOME PYTHONPATH PIP_PREFIX PIP_TARGET PIP_USER
        venv="kbcheck-$(cksum <<< "$source" | cut -d ' ' -f 1)"
        if [ "$RUNNER_OS" = Windows ]; then python="$venv/Scripts/python.exe"; else python="$venv/bin/python"; fi

        if [ ! -e "$venv/installed" ]; then
          found=
          # A Python up to 3.14 comes first, because the accelerators have wheels for it.
          for newest in 14 99; do
            for candidate in python3 python python3.{14,13,12,11,15} \
                "${RUNNER_TOOL_CACHE//\\//}"/Python/3.*/*/{bin/python,python.exe}; do
              if "$candidate" -I -c "if True:
                  import importlib.util, sqlite3, ssl, sys, venv
                  assert (3, 11) <= sys.version_info[:2] <= (3, $newest)
                  assert importlib.util.find_spec('pip') or importlib.util.find_spec('ensurepip')" &> /dev/null; then
                found=$candidate
                break 2
              fi
            done
          done
          if [ -z "$found" ]; then
            echo "::error title=kbcheck::Found no Python 3.11 or later with pip. Run actions/setup-python before this step."
            exit 2
          fi
          "$found" -I -m venv --clear --without-pip "$venv"
          "$python" -I "$source/kbcheck/hosts/action/install.py" "$found"
          touch "$venv/installed"
        fi
        echo "python=$RUNNER_TEMP/$python" >> "$GITHUB_OUTPUT"

    - name: Run kbcheck
      id: check
      shell: bash
      env:
        KBCHECK_PYTHON: ${{ steps.install.outputs.python }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SCOPE: ${{ inputs.scope }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        # Git Bash would rewrite any of these that looks like a Unix path.
        MSYS2_ENV_CONV_EXCL: INPUT_
      run: |
        "$KBCHECK_PYTHON" -I -X utf8 -m kbcheck.cli.action
