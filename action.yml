name: gavel
description: Verifies a problem or grades submissions with gavel, and writes a job summary.
inputs:
  command:
    description: verify or grade.
    default: verify
  problem:
    description: A problem's folder, a contest's folder, a course file or a built-in's name.
    default: .
  submissions:
    description: For grade, the source files, folders or archives, one on each line. Patterns such as *.py are expanded.
    default: ""
  options:
    description: Options for gavel, one on each line, such as "--require-ac" or "--time-limit 2". They need no quotes.
    default: ""
  tarball:
    description: The path of gavel's tarball. Without it, the action downloads the release that it belongs to.
    default: ""
runs:
  using: composite
  steps:
    # The inputs travel in variables, so that no shell ever reads them as code.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PROBLEM: ${{ inputs.problem }}
        INPUT_SUBMISSIONS: ${{ inputs.submissions }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_TARBALL: ${{ inputs.tarball }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
