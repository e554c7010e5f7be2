# Pushing a tag such as v0.2.0 makes a release, with the tarball and the package for Debian 12.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # GitHub's machines have conda.
      volumes: ["/usr/share/miniconda:/usr/share/miniconda"]
    env:
      CONDA_EXE: /usr/share/miniconda/bin/conda
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        run: grep -F "project(gavel VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - run: scripts/package
        env:
          MAINTAINER: ${{ github.repository_owner }} <${{ github.repository_owner }}@users.noreply.github.com>
      - run: scripts/package --portable
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          if-no-files-found: error
          path: |
            build/gavel_*.deb
            build/gavel-*.tar.gz

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - id: find
        run: echo "tarball=$(ls packages/*.tar.gz)" >>"$GITHUB_OUTPUT"
      - name: Try the tarball and the action
        uses: ./
        with:
          problem: sokoban
          options: --quick
          tarball: ${{ steps.find.outputs.tarball }}
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd packages && sha256sum gavel* >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" packages/* --verify-tag --notes "CHANGELOG.md lists the changes."
