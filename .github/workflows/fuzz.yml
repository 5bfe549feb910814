name: fuzz

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    env:
      KEPT: |
        build/sanitize/corpus
        lockstep-out
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: ${{ env.KEPT }}
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - run: ./dev fuzz 600
      - run: ./dev run stress --all --search-time 10m --html report.html
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: ${{ env.KEPT }}
          key: corpus-${{ github.run_id }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: |
            build/sanitize/findings
            lockstep-out
            report.html
