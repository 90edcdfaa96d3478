name: Prepare
description: Install Python and uv, and on Linux what Qt and the tests need.

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: ${{ env.UV_PYTHON }}
    - uses: astral-sh/setup-uv@v7
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        . scripts/prepare.sh
        sudo apt-get update
        sudo apt-get install -y --no-install-recommends desktop-file-utils $(missing_packages)
