name: Test
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git ${{ vars.PAWPRINT_REPOSITORY }} pawprint
      - run: pawprint lint game.paw
      - run: pawprint test --junit reports/junit.xml --coverage reports/coverage.html
      - run: pawprint build game.paw -o reports/game.tap
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reports
          path: |
            reports
            tests/failures
