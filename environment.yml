# The dependencies are listed once, in pyproject.toml; this file only points there.
name: segexplore
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - -e .[formats]
