# The notebooks and the helper, as a student has them. .ci/run has the rest of the tests.
name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      OMP_NUM_THREADS: "1"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install
        run: python -m pip install -r requirements.txt
      - name: Run the notebooks
        run: python -m pytest --nbval --nbval-current-env book
      - name: Test the helper
        run: >-
          python -m pytest tests/models tests/test_experiments.py tests/test_legends.py
          tests/test_load_table.py tests/test_random_tables.py tests/test_save_predictions.py
          tests/test_table_advice.py
