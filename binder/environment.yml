# Binder builds this before the repository is there, so postBuild installs the project.
name: segexplore
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
