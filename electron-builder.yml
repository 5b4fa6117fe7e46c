appId: org.marginalia.app
productName: Marginalia
copyright: Copyright © The Marginalia developers
icon: dist/icon.png
directories:
  output: release
artifactName: ${name}-${version}-${os}-${arch}.${ext}
publish: null

# Every library is inside the bundles.
files:
  - dist/{node,renderer}/**
  - dist/icon.png
  - examples/**
  - '!dist/node/cli.cjs'
  - '!node_modules'
npmRebuild: false
extraResources:
  - LICENSE
  - from: dist
    to: licences
    filter: '*/THIRD-PARTY-NOTICES.txt'
electronLanguages: [en]

fileAssociations:
  - ext: marginalia
    name: Marginalia project
    description: Marginalia project
    mimeType: application/x-marginalia
    role: Editor
    rank: Owner

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false

linux:
  target: [AppImage, deb]
  category: Science
  syncDesktopName: true
  synopsis: Bayesian regression for analysts
  maintainer: The Marginalia developers

mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.productivity
  # Signed ad hoc, without which Apple silicon will not run it.
  identity: '-'
  hardenedRuntime: false

win:
  target: nsis
nsis:
  # The installer registers a file association only when it installs for all users.
  perMachine: true
  oneClick: false
  allowToChangeInstallationDirectory: true
