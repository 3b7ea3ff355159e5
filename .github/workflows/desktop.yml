name: Desktop

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - uses: actions/setup-python@v6
        with:
          python-version: '3.13'

      - name: Prepare the sandboxes
        if: runner.os == 'Linux'
        # Ubuntu forbids the user namespaces that both Electron and bubblewrap need.
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap socat ripgrep xvfb
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - run: npm run build
      - run: npm run check
        if: runner.os == 'Linux'
      - run: npm test

      - name: Download Electron
        run: node node_modules/electron/install.js
      - name: Run the journeys in Electron
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum' || '' }} npm test -- e2e
        env:
          SKILLSTACK_E2E: electron

      - name: Build the installers
        # A .deb must name a home page.
        run: npm run package -- "--config.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"

      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.dmg
            release/*.exe
            release/*.deb
            release/*.AppImage
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ runner.os }}
          path: test-results/
