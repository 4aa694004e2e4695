# Runs the tox matrix, keeps each night's merged run on the `history` branch, compares it with the
# night before and publishes the dashboard. Set the repository's Pages source to "GitHub Actions".
name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

concurrency: nightly

permissions:
  contents: read

env:
  OPCONFORM_NIGHT: night

jobs:
  list:
    runs-on: ubuntu-24.04
    outputs:
      cells: ${{ steps.cells.outputs.cells }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: cells
        run: |
          pipx run tox list --no-desc -m nightly > environments.txt
          echo "cells=$(grep '^py' environments.txt | jq -Rnc '[inputs]')" >> "$GITHUB_OUTPUT"

  cell:
    needs: list
    runs-on: ubuntu-24.04
    # Debian's image, since Arm NN comes from Debian's packages.
    container: python:3.${{ startsWith(matrix.cell, 'py311') && '11' || startsWith(matrix.cell, 'py312') && '12' || '13' }}-bookworm
    timeout-minutes: 300
    strategy:
      fail-fast: false
      matrix:
        cell: ${{ fromJSON(needs.list.outputs.cells) }}
    env:
      CELL: ${{ matrix.cell }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - if: contains(matrix.cell, 'armnn')
        run: apt-get update && apt-get install -y python3-pyarmnn libarmnn-cpuref-backend22
      - run: pip install tox && tox run -e "$CELL"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: cell-${{ matrix.cell }}
          path: night/cells
          if-no-files-found: ignore

  report:
    needs: [list, cell]
    if: ${{ !cancelled() && needs.list.result == 'success' }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      - uses: actions/download-artifact@v4
        with:
          pattern: cell-*
          path: night/cells
          merge-multiple: true

      - name: Merge the cells; one that left no run shows as missing
        id: merge
        continue-on-error: true
        env:
          CELLS: ${{ needs.list.outputs.cells }}
        run: |
          mapfile -t cells < <(jq -r '"night/cells/" + .[]' <<< "$CELLS")
          opconform report "${cells[@]}" --out night/report

      - name: Fetch the history
        run: |
          if [ -n "$(git ls-remote --heads origin history)" ]; then
            git fetch --depth=1 origin history
            git worktree add -B history history FETCH_HEAD
          else
            git worktree add --orphan -b history history
          fi

      - name: Compare with the night before
        id: diff
        continue-on-error: true
        run: |
          before=$(find history -name run.json -printf '%h\n' | sort | tail -n 1)
          [ -z "$before" ] || opconform diff "$before" night/report --format markdown >> "$GITHUB_STEP_SUMMARY"

      - name: Keep tonight's run
        run: |
          cat night/report/summary.md >> "$GITHUB_STEP_SUMMARY"
          tonight=$(date -u +%Y%m%d-%H%M%S)
          mkdir "history/$tonight"
          cp night/report/run.json night/report/results.parquet "history/$tonight"
          git -C history add .
          git -C history -c user.name=nightly -c user.email=nightly@users.noreply.github.com commit -m "Add the run of $tonight"
          git -C history push origin history

      - run: opconform dashboard history/*/ --out site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: publish
        uses: actions/deploy-pages@v4

      - name: Fail the night on new failures, missing cells or regressions
        if: steps.merge.outcome == 'failure' || steps.diff.outcome == 'failure'
        run: exit 1
