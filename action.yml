name: adrgate
description: Check architecture decision records, and fail a change only for what it broke.
branding:
  icon: check-square
  color: blue

inputs:
  base:
    description: A branch, tag or commit to compare with. By default it follows from the event.
    default: ""
  args:
    description: More flags and paths for `adrgate check`, except `--format`. Quotes group words; nothing is expanded.
    default: ""
  deny-warnings:
    description: Fail on warnings as well as on errors.
    default: "false"
  trusted-config:
    description: Judge by the base's settings and waivers, so that a change cannot loosen its own gate.
    default: "false"
  open-pull-requests:
    description: "Fail a new number that an older open pull request holds. The job needs `pull-requests: read`."
    default: "false"
  imports-token:
    description: A token that can read the private repositories under `imports`. It is sent only to this GitHub server.
    default: ""
  working-directory:
    description: Where to run, such as the `path` given to actions/checkout.
    default: "."
  sarif-file:
    description: Write SARIF to this file, relative to the working directory.
    default: ""
  upload-sarif:
    description: "Upload SARIF to code scanning. The job needs `security-events: write`."
    default: "false"
  category:
    description: The upload's category. Each upload in one workflow run needs its own.
    default: adrgate

outputs:
  errors:
    description: The number of errors. Empty if the check could not run.
    value: ${{ steps.check.outputs.errors }}
  warnings:
    description: The number of warnings. Empty if the check could not run.
    value: ${{ steps.check.outputs.warnings }}
  sarif-file:
    description: The absolute path of the SARIF file, if one was written.
    value: ${{ steps.check.outputs.sarif-file }}
  summary-file:
    description: The absolute path of the summary for reviewers, as Markdown. Empty if there is nothing to say,
      and also if the check could not run; `errors` tells the two apart.
    value: ${{ steps.check.outputs.summary-file }}

runs:
  using: composite
  steps:
    - name: Find adrgate
      id: find
      shell: bash
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"

    - name: Restore an earlier build
      id: restore
      if: steps.find.outputs.build-dir != ''
      uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.find.outputs.build-dir }}
        key: ${{ steps.find.outputs.cache-key }}

    - name: Build adrgate
      id: build
      if: steps.find.outputs.build-dir != '' && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      env:
        BUILD_DIR: ${{ steps.find.outputs.build-dir }}
      run: bash "$GITHUB_ACTION_PATH/action/build.sh"

    # Saved now, because actions/cache would not save it after a check that fails.
    - name: Save the build
      if: steps.build.outcome == 'success'
      uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
      with:
        path: ${{ steps.find.outputs.build-dir }}
        key: ${{ steps.find.outputs.cache-key }}

    - name: Check the decision logs
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BINARY: ${{ steps.find.outputs.binary }}
        BASE_REF: ${{ github.event.pull_request.base.ref }}
        ADRGATE_GITHUB_TOKEN: ${{ github.token }}
        ADRGATE_IMPORTS_TOKEN: ${{ inputs.imports-token }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_DENY_WARNINGS: ${{ inputs.deny-warnings }}
        INPUT_TRUSTED_CONFIG: ${{ inputs.trusted-config }}
        INPUT_OPEN_PULL_REQUESTS: ${{ inputs.open-pull-requests }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"

    # This runs after a failed check too, and the action still fails.
    - name: Upload to code scanning
      if: ${{ !cancelled() && steps.check.outputs.upload == 'true' }}
      uses: github/codeql-action/upload-sarif@ff2f1c621b7f889edc0d3c761ac2e6a3f8cdb0dd # v4.37.7
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
        checkout_path: ${{ steps.check.outputs.root }}
        category: ${{ inputs.category }}
